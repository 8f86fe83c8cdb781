package permafrost.source.sync;

/** A pull or a push cannot go on. The message is a sentence for whoever ran it. */
public final class SyncFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SyncFailure(String message) {
    super(message);
  }

  static SyncFailure malformed() {
    return new SyncFailure(
        "The server and this program do not understand each other; use the same version.");
  }
}
