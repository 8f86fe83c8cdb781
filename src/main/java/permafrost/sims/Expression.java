package permafrost.sims;

import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Literals;

/** A piece of COOL that gives a value. One that is compound needs brackets inside a product. */
record Expression(String code, Kind kind, boolean isCompound) {
  /** What a value is to an author, who does not think of true as a number. */
  enum Kind {
    FLAG("true or false"),
    NUMBER("a number"),
    TEXT("text"),
    COLLECTION("a list"),
    ANYTHING("anything");

    final String description;

    Kind(String description) {
      this.description = description;
    }

    static Kind of(Object value) {
      if (value instanceof Number) {
        return NUMBER;
      }
      return value instanceof CoolList || value instanceof CoolMap ? COLLECTION : TEXT;
    }

    boolean isNumeric() {
      return this == FLAG || this == NUMBER;
    }

    boolean mixesWith(Kind other) {
      return this == other
          || this == ANYTHING
          || other == ANYTHING
          || (isNumeric() && other.isNumeric());
    }
  }

  Expression(String code, Kind kind) {
    this(code, kind, false);
  }

  static Expression literal(Object value) {
    return new Expression(Literals.print(value), Kind.of(value));
  }

  static Expression flag(boolean truth) {
    return new Expression(String.valueOf(truth), Kind.FLAG);
  }

  String bracketed() {
    return isCompound ? "(" + code + ")" : code;
  }
}
