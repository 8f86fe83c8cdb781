package permafrost.peer;

import java.util.List;

/**
 * All that one world has to tell another at one moment. One with no messages is a heartbeat.
 *
 * @param first the number of the first message; the others follow without gaps
 */
record Packet(Greeting greeting, Progress progress, Consent consent, long first, List<Line> lines) {
  /**
   * Who is speaking to whom, for {@link Presence}.
   *
   * @param stamp the sender's run, and the number of this packet within it
   * @param heard the stamp of the packet that the sender got last
   * @param to the run that the sender takes for its peer, or 0
   * @param isLast whether the sender is stopping
   */
  record Greeting(Mark stamp, Mark heard, long to, boolean isLast) {}

  /**
   * How far the messages of each side have come, as it is on the sender's disk.
   *
   * @param confirmed the last of the sender's messages that it knows to have run
   * @param done the last of the receiver's messages that has run
   * @param queued the number of the last of the receiver's messages that has arrived
   */
  record Progress(Mark confirmed, Mark done, long queued) {}

  /**
   * Whether the sender will exchange messages, for {@link Agreement}.
   *
   * @param accepts a random token while a wizard's acceptance of a fork is unanswered, or else 0
   * @param follows the last such token of the receiver's that the sender has acted on
   */
  record Consent(boolean isReady, Fork fork, long accepts, long follows) {}

  /** A message as text, with the run that made it. */
  record Line(long run, String text) {}
}
