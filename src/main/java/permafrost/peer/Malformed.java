package permafrost.peer;

/** What a peer sent cannot be used. The message says why, and quotes nothing of it. */
public final class Malformed extends Exception {
  private static final long serialVersionUID = 1;

  public Malformed(String problem) {
    super(problem, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }
}
