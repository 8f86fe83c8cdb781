package permafrost.value;

import org.jspecify.annotations.Nullable;

/** The errors of COOL, in the order of their numbers. */
public enum ErrorCode {
  E_NONE("No error"),
  E_TYPE("Type mismatch"),
  E_RANGE("Range error"),
  E_INVIND("Invalid indirection"),
  E_DIV("Division by zero"),
  E_MAXREC("Maximum recursion exceeded"),
  E_METHODNF("Method not found"),
  E_VARNF("Variable not found"),
  E_VERBNF("Verb not found"),
  E_FOR("For variable not a list"),
  E_PERM("Permission denied"),
  E_SERVERNF("Server not found"),
  E_SERVERDN("Server down"),
  E_OBJNF("Object not found"),
  E_MESSAGE("Message unparseable"),
  E_TIMEOUT("Timed out"),
  E_STACKUND("Stack underflow"),
  E_STACKOVR("Stack overflow"),
  E_INTERNAL("Internal error"),
  E_FILE("File not found"),
  E_ARGTYPE("Argument type mismatch"),
  E_NARGS("Incorrect number of arguments"),
  E_TICKS("Task ran out of ticks"),
  E_TERM("Task terminated"),
  E_MAPNF("Mapping not found"),
  E_QUOTA("Quota exceeded");

  private final String message;

  ErrorCode(String message) {
    this.message = message;
  }

  /** What {@code tostr} gives. */
  public String message() {
    return message;
  }

  /** The error with this name, in any case. */
  public static @Nullable ErrorCode named(String name) {
    for (ErrorCode code : values()) {
      if (code.name().equalsIgnoreCase(name)) {
        return code;
      }
    }
    return null;
  }
}
