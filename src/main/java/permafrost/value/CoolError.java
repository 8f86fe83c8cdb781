package permafrost.value;

/** A raised COOL error. It has no Java stack trace, which would double the cost of raising. */
public class CoolError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final String message;

  public CoolError(ErrorCode code, String message) {
    super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.code = code;
    this.message = message;
  }

  public CoolError(ErrorCode code) {
    this(code, code.message());
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return message;
  }
}
