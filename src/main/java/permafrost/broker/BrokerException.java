package permafrost.broker;

/** The broker cannot be used as it is set up. The message is for the admin, and has no password. */
public final class BrokerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BrokerException(String message) {
    super(message);
  }
}
