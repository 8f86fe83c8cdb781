package permafrost.net;

/**
 * What a client has said about itself. A protocol passes a new one up its pipeline at each change.
 *
 * @param width in columns, or 0 if unknown
 * @param height in rows, or 0 if unknown
 * @param colours how many it can show: 0, 16, 256 or {@link #TRUE_COLOUR}
 * @param wrapsText whether it breaks long lines between words itself, as a browser does
 */
public record Client(
    String name,
    int width,
    int height,
    int colours,
    boolean screenReader,
    boolean gmcp,
    boolean wrapsText) {
  public static final int TRUE_COLOUR = 1 << 24;
  public static final int MIN_WIDTH = 20;
  public static final int MAX_SIZE = 1000;
  private static final int MAX_NAME_LENGTH = 60;

  /** A plain socket, which has said nothing. */
  public static final Client UNKNOWN = new Client("", 0, 0, 0, false, false, false);

  /** Brings whatever a client claims within bounds. */
  public Client {
    name = TypedText.clean(name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH)));
    width = width <= 0 ? 0 : Math.max(MIN_WIDTH, Math.min(width, MAX_SIZE));
    height = Math.max(0, Math.min(height, MAX_SIZE));
  }

  public Client withName(String name) {
    return new Client(name, width, height, colours, screenReader, gmcp, wrapsText);
  }

  public Client withSize(int width, int height) {
    return new Client(name, width, height, colours, screenReader, gmcp, wrapsText);
  }

  public Client withColours(int colours) {
    return new Client(name, width, height, colours, screenReader, gmcp, wrapsText);
  }

  public Client withScreenReader(boolean screenReader) {
    return new Client(name, width, height, colours, screenReader, gmcp, wrapsText);
  }

  public Client withGmcp(boolean gmcp) {
    return new Client(name, width, height, colours, screenReader, gmcp, wrapsText);
  }
}
