package permafrost.engine;

/** Makes threads that can parse and run world code, which may nest deeper than a usual stack. */
public final class DeepStack {
  /** Room for the deepest calls that the limits allow, with a thousand locals each. */
  private static final long BYTES = 64L << 20;

  private DeepStack() {}

  public static Thread thread(String name, Runnable work) {
    return new Thread(null, work, name, BYTES);
  }

  /** The same for a thread that does not keep the process alive. */
  public static Thread daemon(String name, Runnable work) {
    Thread thread = thread(name, work);
    thread.setDaemon(true);
    return thread;
  }
}
