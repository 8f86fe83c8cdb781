package permafrost.embed;

import org.jspecify.annotations.Nullable;
import permafrost.value.ErrorCode;

/**
 * A COOL error, in Java. The engine throws one when code fails, and its message ends with the
 * traceback. A native method throws one to raise that error in its caller.
 */
public final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final String reason;

  public ScriptException(ErrorCode code, String reason) {
    this(code, reason, code + ": " + reason, null);
  }

  ScriptException(ErrorCode code, String reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
    this.reason = reason;
  }

  public ErrorCode code() {
    return code;
  }

  /** The message alone, as {@code catch code, message} gets it. */
  public String reason() {
    return reason;
  }
}
