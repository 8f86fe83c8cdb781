package permafrost.net;

/** What a connection tells the world, in the order that it happened. */
public sealed interface Input {
  /** One typed line, without its ending. The session cleans it, so a protocol need not. */
  record Line(String text) implements Input {}

  /** A GMCP message; {@code json} is empty if it has no body. */
  record Gmcp(String name, String json) implements Input {
    /** Splits a message as it travels: a name, then optionally a space and JSON. */
    public static Gmcp parse(String message) {
      String[] parts = message.strip().split("\\s", 2);
      return new Gmcp(parts[0], parts.length == 2 ? parts[1] : "");
    }
  }

  /** Events with nothing more to them. */
  enum Signal implements Input {
    /** Always a connection's first input. */
    OPENED,
    /** Stands in for a line that passed the limit and was thrown away. */
    LINE_TOO_LONG,
    /** Always a connection's last input, though its client may still be listening. */
    ENDED
  }
}
