package permafrost.task;

import static permafrost.value.ErrorCode.E_TIMEOUT;

import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.ObjId;

/**
 * What a task waits for: a time, something on a channel, or whichever comes first.
 *
 * @param wake the time in milliseconds at which it goes on regardless, or {@link #NEVER}
 * @param outcome what its call then gives: a value, or a {@link CoolError} to raise
 */
public record Wait(Reason reason, long wake, @Nullable Channel channel, Object outcome) {
  public static final long NEVER = Long.MAX_VALUE;

  /** The kinds of wait. Their names are stored, and shown by {@code tasks()}. */
  public enum Reason {
    SLEEP,
    /** An {@code at} block that has not started. */
    AT,
    READ,
    EVENT,
    LOCK,
    /** An idle function of the host, which does not outlive the host. */
    HOST,
    /** The reply to a call to another world. */
    REMOTE,
    /** What it waited for has come. */
    READY,
    /** It is to get E_TERM and end. */
    KILLED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Something that tasks wait on, such as one named event of one object. */
  public record Channel(Reason reason, ObjId object, String name) implements Comparable<Channel> {
    private static final Comparator<Channel> ORDER =
        Comparator.comparing(Channel::reason)
            .thenComparingLong(channel -> channel.object.id())
            .thenComparing(Channel::name);

    /** World code can make names collide, and a hash map stays quick only if it can order them. */
    @Override
    public int compareTo(Channel other) {
      return ORDER.compare(this, other);
    }

    /** The lines that a player types. */
    public static Channel input(ObjId player) {
      return new Channel(Reason.READ, player, "");
    }
  }

  /**
   * A wait, and a change to make in its commit. A wait can be refused after its built-in has
   * returned, and then the change is not made.
   */
  public record WithWrite(Wait until, Runnable write) {}

  public static Wait until(Reason reason, long wake) {
    return new Wait(reason, wake, null, 0L);
  }

  /** A wait on a channel, which raises E_TIMEOUT if the time comes first. */
  public static Wait on(Channel channel, long timeout) {
    return new Wait(channel.reason, timeout, channel, new CoolError(E_TIMEOUT));
  }

  /** The time that is this many seconds after another. A negative number counts as none. */
  public static long after(long now, double seconds) {
    long millis = Math.round(Math.max(0, seconds) * 1000);
    return millis < NEVER - now ? now + millis : NEVER;
  }
}
