package permafrost.relay;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import permafrost.peer.Intake;
import permafrost.peer.Malformed;

/** What the two ends have in common: packets wait in a bounded queue for their owner to read. */
public abstract sealed class RelayEnd permits NearEnd, FarEnd {
  /** How often an owner calls {@link #beat}. */
  public static final Duration BEAT = Duration.ofMillis(100);

  private final Intake intake;

  RelayEnd(Intake intake) {
    this.intake = intake;
  }

  /** Takes a packet from the other end. Any thread may call this. */
  public void offer(byte[] packet) {
    intake.offer(packet);
  }

  /** Reads the oldest packet, and says whether there was one. */
  public boolean readNext() {
    if (intake.isEmpty()) {
      return false;
    }
    try {
      read(Packet.read(intake.take()));
    } catch (Malformed problem) {
      refuse("a packet", problem.getMessage());
    }
    return true;
  }

  void refuse(String what, @Nullable String why) {
    intake.refusals().add(what, why);
  }

  abstract void read(Packet packet) throws Malformed;

  /** Lets a {@link #BEAT} pass. */
  public abstract void beat();

  /** Whether it needs no beats until it has read a packet or opened a session. */
  public abstract boolean isIdle();

  /** Sends what has been gathered. */
  public abstract void flush();

  /** Tells the other end that this one is stopping, so that it need not wait for silence. */
  public abstract void sayGoodbye();
}
