package permafrost.vm;

/** Ends a slice or an isolated call that has spent its budget. No COOL code can catch it. */
public final class OutOfTicks extends RuntimeException {
  private static final long serialVersionUID = 1;

  OutOfTicks() {
    super(null, null, false, false);
  }
}
