package permafrost.peer;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Which run of a peer is at the other end of a link, and whether it is still there.
 *
 * <p>A new run is believed only once it has echoed a packet that was sent after the present one was
 * first believed. A late or replayed packet of a dead run cannot do that. So a run that was
 * replaced and then does it is alive, beside the one that replaced it.
 */
final class Presence {
  static final long SILENCE_MILLIS = 5_000;

  private static final int REPLACED_RUNS_KEPT = 16;

  /** What a packet turned out to be. */
  enum Verdict {
    /** It is the latest from the present run. */
    CURRENT,
    /** It is from the present run, and no later than one that has come already. */
    REPLAYED,
    /** It is from another run, which has yet to show that it is alive. */
    UNPROVEN,
    /** Its run has just become the present one. */
    NEW_RUN,
    /** The same, for a run that had been replaced. */
    RETURNED_RUN
  }

  private final long ownRun;
  private final Queue<Long> replacedRuns = new ArrayDeque<>();
  private Mark latest = Mark.NONE;
  private Mark lastArrived = Mark.NONE;
  private long packetsSent;
  private long packetsSentAtChange;
  private long presentUntil = Long.MIN_VALUE;

  Presence(long ownRun) {
    this.ownRun = ownRun;
  }

  Verdict hear(Packet.Greeting greeting, long now) {
    Verdict verdict = judge(greeting);
    if (verdict != Verdict.REPLAYED) {
      lastArrived = greeting.stamp();
    }
    if (verdict == Verdict.NEW_RUN || verdict == Verdict.RETURNED_RUN) {
      replacePresentRun();
    }
    if (verdict != Verdict.REPLAYED && verdict != Verdict.UNPROVEN) {
      latest = greeting.stamp();
      presentUntil = greeting.isLast() ? now : now + SILENCE_MILLIS;
    }
    return verdict;
  }

  private Verdict judge(Packet.Greeting greeting) {
    Mark stamp = greeting.stamp();
    if (stamp.run() == latest.run()) {
      return stamp.number() > latest.number() ? Verdict.CURRENT : Verdict.REPLAYED;
    }
    Mark echo = greeting.heard();
    if (echo.run() != ownRun || echo.number() <= packetsSentAtChange) {
      return Verdict.UNPROVEN;
    }
    return replacedRuns.contains(stamp.run()) ? Verdict.RETURNED_RUN : Verdict.NEW_RUN;
  }

  private void replacePresentRun() {
    replacedRuns.add(latest.run());
    if (replacedRuns.size() > REPLACED_RUNS_KEPT) {
      replacedRuns.remove();
    }
    packetsSentAtChange = packetsSent;
  }

  /** Lets any run become the present one again: for the end of a fork. */
  void forgetReplacedRuns() {
    replacedRuns.clear();
  }

  /** Whether the sender of a packet takes this very run for its peer. */
  boolean isAddressed(Packet.Greeting greeting) {
    return greeting.to() == ownRun;
  }

  boolean isPresent(long now) {
    return now < presentUntil;
  }

  /** When the peer will count as gone, if nothing more comes. */
  long presentUntil() {
    return presentUntil;
  }

  Packet.Greeting nextGreeting(boolean isLast) {
    return new Packet.Greeting(new Mark(ownRun, ++packetsSent), lastArrived, latest.run(), isLast);
  }
}
