package permafrost.peer;

import java.util.List;
import permafrost.value.CoolList;
import permafrost.value.ErrorCode;

/**
 * What one world sends another. An object that takes part in a message is given by its number
 * alone, and its place in the message says whose it is. So a peer has no way to name one of the
 * receiver's objects as a caller.
 */
sealed interface Message {
  /**
   * A remote call or a post.
   *
   * @param target an object of the receiver's
   * @param caller an object of the sender's, as the player is too
   * @param authority an object of the sender's, or -1 for nobody
   */
  record Request(
      boolean awaitsReply,
      long target,
      String name,
      long caller,
      long authority,
      long player,
      CoolList arguments)
      implements Message {}

  /** The value of the call that has this mark. */
  record Returned(Mark call, Object value) implements Message {}

  /** The error of the call that has this mark. */
  record Raised(Mark call, Trouble trouble) implements Message {}

  /** A post that has failed, on its way back to the object that sent it. */
  record Bounced(long sender, long target, String name, Trouble trouble, CoolList arguments)
      implements Message {}

  /** Why a request failed, with the frames that it left, innermost first, in words. */
  record Trouble(ErrorCode code, String message, List<String> places) {}
}
