package permafrost.peer;

import java.util.Locale;

/**
 * How a link stood at one moment.
 *
 * @param fork why it is forked, in words, or empty
 * @param backlog the messages that the peer has not confirmed
 * @param sent the messages that it has confirmed, ever
 * @param received the messages of the peer's that have run here, ever
 * @param refused the packets and messages that were refused since this server started
 */
public record LinkStatus(
    String name,
    State state,
    String fork,
    long backlog,
    long backlogBytes,
    long sent,
    long received,
    long refused) {

  /** Only a link that is up carries messages. */
  public enum State {
    UP,
    DOWN,
    FORKED,
    /** A wizard has accepted the fork, and the peer has yet to answer. */
    ACCEPTED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
