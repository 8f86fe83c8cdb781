package permafrost.net;

import java.util.List;
import java.util.regex.Pattern;

/** What the world tells a connection. Text arrives laid out and coloured for its client. */
public sealed interface Output {
  /** The memory that queueing any output takes, as a number of characters. */
  int OVERHEAD = 48;

  /** How many characters this counts for against the limit on unsent output. */
  default int size() {
    return 1;
  }

  /** Its {@link #sizeClassOf size class}. For a slow client, the highest is left out first. */
  default int sizeClass() {
    return sizeClassOf(size());
  }

  /** 0 for a message of under 128 characters, and one more for each doubling. */
  static int sizeClassOf(int length) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(length / 128);
  }

  /** Whether it changes the connection's state, so that it is never left out. */
  default boolean isControl() {
    return this instanceof HideInput || this instanceof Close;
  }

  /** All that a connection gets at once. A protocol should send it in one write. */
  record Batch(List<Output> items) {
    public static Batch of(Output... items) {
      return new Batch(List.of(items));
    }

    public int size() {
      int size = 0;
      for (int i = 0; i < items.size(); i++) {
        size += items.get(i).size();
      }
      return size;
    }
  }

  /**
   * Any number of lines, each ending in {@code \n}; the last may be unfinished.
   *
   * @param sizeClass that of the messages that were joined to make it, before they were wrapped
   */
  record Text(String text, int sizeClass) implements Output {
    public Text(String text) {
      this(text, sizeClassOf(text.length()));
    }

    @Override
    public int size() {
      return text.length();
    }
  }

  /** A question with no line ending, after which the player is expected to type. */
  record Prompt(String text) implements Output {
    @Override
    public int size() {
      return text.length();
    }
  }

  /** Starts or ends the hiding of what the player types. */
  record HideInput(boolean hidden) implements Output {}

  /** A GMCP message; {@code json} is empty if it has no body. */
  record Gmcp(String name, String json) implements Output {
    private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.-]{0,99}");

    public static boolean isName(String text) {
      return NAME.matcher(text).matches();
    }

    /** The message as it travels. */
    public String message() {
      return json.isEmpty() ? name : name + " " + json;
    }

    @Override
    public int size() {
      return name.length() + json.length();
    }
  }

  /** Text for the client's own editor, which sends it back after the {@code upload} command. */
  record Editor(String title, String upload, String text) implements Output {
    @Override
    public int size() {
      return title.length() + upload.length() + text.length();
    }
  }

  /** Asks a visitor's own world to take her to a room of another. No client gets this. */
  record Onward(String world, long room) implements Output {}

  /** Something invisible that keeps routers from forgetting a quiet connection. */
  record KeepAlive() implements Output {}

  /**
   * The last output. The session closes the channel once it is written.
   *
   * @param temporary whether a client would do well to connect again by itself
   */
  record Close(boolean temporary) implements Output {}
}
