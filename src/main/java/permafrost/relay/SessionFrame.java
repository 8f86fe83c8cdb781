package permafrost.relay;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;

/** One thing that an end says about one session. */
sealed interface SessionFrame {
  long session();

  /** Starts a session, and counts as its first input. A gate's has no traveller. */
  record Open(long session, Link.Origin origin, @Nullable Traveller traveller, Client client)
      implements SessionFrame {}

  /** Moves a session to a new trunk. It never starts one, or its inputs could run twice. */
  record Resume(long session, long confirmed, Client client) implements SessionFrame {}

  record Typed(long session, long number, Input input) implements SessionFrame {}

  record ClientChanged(long session, Client client) implements SessionFrame {}

  record Ended(long session) implements SessionFrame {}

  /**
   * Output from the far end.
   *
   * @param done the number of the last input that has been dealt with
   * @param isStored whether the far end would still know the session after a restart
   */
  record Delivered(long session, long done, boolean isStored, List<Output> output)
      implements SessionFrame {}

  /** The far end does not have the session, or has it no longer. */
  record Gone(long session) implements SessionFrame {}
}
