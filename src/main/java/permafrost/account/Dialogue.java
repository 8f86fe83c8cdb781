package permafrost.account;

import java.net.InetAddress;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The server itself talking with someone. World code does not see what she types. */
public interface Dialogue {
  InetAddress address();

  void say(String line);

  /**
   * Gives the next line to {@code answer} unless it is "@abort". She has the whole time for a login
   * in which to type it.
   */
  void ask(String question, Consumer<String> answer);

  /** Hides the next line as it is typed, and gives it to {@code answer} unless it is "@abort". */
  void askSecret(String prompt, Consumer<String> answer);

  /**
   * Does slow work on another thread, after a delay, and then gives its result to {@code then} on
   * this one. Lines typed meanwhile wait their turn.
   */
  <T> void await(Duration delay, Supplier<T> work, Consumer<T> then);

  /** Says a last line and hangs up. */
  void close(String farewell);
}
