package permafrost.peer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import permafrost.value.Ticks;
import permafrost.world.WorldObject;

/** One link: it reads the peer's packets, knows whether the link is up, and makes packets back. */
final class Peer {
  private static final long HEARTBEAT_MILLIS = 1_000;

  /** How soon news is sent that no message carries. It also slows a peer that demands answers. */
  private static final long ANSWER_MILLIS = 10;

  /**
   * How long a link rests after it was up, or after a run took the place of a live one. If that one
   * still runs, it shows itself meanwhile, before the newcomer has been given any message.
   */
  private static final long REST_MILLIS = 500;

  final String name;
  final Refusals refusals;
  final Intake intake;
  final Inbox inbox;
  final Outbox outbox;
  private final Agreement agreement;
  private final Presence presence;
  private final Window window;

  /** The ticks spent on this link, by which links take turns. */
  long ticks;

  /** The team that pays for this link, as last looked up. */
  @Nullable WorldObject team;

  /** Whether the peer is present, and its latest packet was for this run and showed no fork. */
  private boolean agrees;

  /** Whether this side agrees and has rested, and so takes messages; and whether the peer does. */
  private boolean isReady;

  private boolean peerIsReady;

  /** Whether both were ready at the last {@link #update}. Only then are messages sent. */
  private boolean isUp;

  private long restUntil;
  private long nextPacket;
  private volatile LinkStatus lastStatus;

  Peer(String name, long ownRun, LinkTables tables, Consumer<String> news) {
    this.name = name;
    refusals = new Refusals(name);
    intake = new Intake(refusals);
    inbox = new Inbox(name, tables);
    outbox = tables.outboxOf(name);
    presence = new Presence(ownRun);
    agreement = new Agreement(name, tables, inbox, presence, news);
    window = new Window(outbox);
    lastStatus = status();
  }

  boolean isUp() {
    return isUp;
  }

  void acceptFork(long now) {
    agreement.accept();
    answerSoon(now);
  }

  /** Reads the next packet in the intake, and gives the cost in ticks. */
  long readNext(long now) {
    byte[] bytes = intake.take();
    try {
      read(PacketFormat.read(bytes), now);
    } catch (Malformed problem) {
      refusals.add("a packet", problem.getMessage());
    }
    return Ticks.LINK_MESSAGE + (long) Ticks.LINK_CHARACTER * bytes.length;
  }

  private void read(Packet packet, long now) {
    boolean wasPresent = presence.isPresent(now);
    Presence.Verdict verdict = presence.hear(packet.greeting(), now);
    if (verdict == Presence.Verdict.REPLAYED) {
      refusals.add("a packet", "it is a replay, or has been overtaken");
    } else if (verdict == Presence.Verdict.UNPROVEN) {
      answerSoon(now);
    } else if (verdict == Presence.Verdict.CURRENT) {
      exchange(packet, now);
    } else {
      inbox.clear();
      restUntil = wasPresent ? now + REST_MILLIS : restUntil;
      if (verdict == Presence.Verdict.RETURNED_RUN) {
        agreement.declare(Fork.TWO_OF_THEM);
      }
      answerSoon(now);
      exchange(packet, now);
    }
  }

  private void exchange(Packet packet, long now) {
    Packet.Consent before = agreement.consent(isReady);
    boolean isAddressed = presence.isAddressed(packet.greeting());
    agrees = isAddressed && agreement.check(packet, now);
    peerIsReady = packet.consent().isReady();
    if (!isAddressed || !before.equals(agreement.consent(isReady))) {
      answerSoon(now);
    }
    if (agrees && now >= restUntil) {
      window.advance(packet.progress(), now);
      if (!inbox.offer(packet)) {
        refusals.add("messages", "too many are waiting to run");
      }
    }
  }

  /** Brings the link's state up to date, and says whether it has gone up or down. */
  boolean update(long now) {
    boolean wasReady = isReady;
    boolean wasUp = isUp;
    // A peer whose packets are waiting for their turn has not fallen silent.
    agrees &= presence.isPresent(now) || !intake.isEmpty();
    isReady = agrees && now >= restUntil;
    isUp = isReady && peerIsReady;
    if (wasUp && !isUp) {
      restUntil = now + REST_MILLIS;
      isReady = false;
      window.rewind();
    }
    if (isReady != wasReady) {
      answerSoon(now);
    }
    return isUp != wasUp;
  }

  /** The time at which {@link #update} may next change anything, if no packet comes. */
  long nextUpdate() {
    if (!agrees) {
      return Long.MAX_VALUE;
    }
    return isReady ? presence.presentUntil() : restUntil;
  }

  void answerSoon(long now) {
    nextPacket = Math.min(nextPacket, now + ANSWER_MILLIS);
  }

  /** The time at which {@link #takePackets} next has any. */
  long nextPacket() {
    return isUp && window.hasMore() ? 0 : nextPacket;
  }

  /** The packets that are due. They tell of all commits so far, and must wait for their sync. */
  List<Packet> takePackets(long now) {
    List<Packet> packets = new ArrayList<>();
    while (nextPacket() <= now) {
      long first = window.nextNumber();
      packets.add(packet(/* isLast= */ false, first, isUp ? window.take(now) : List.of()));
      nextPacket = now + HEARTBEAT_MILLIS;
      lastStatus = status();
    }
    return packets;
  }

  Packet goodbye() {
    return packet(/* isLast= */ true, window.nextNumber(), List.of());
  }

  private Packet packet(boolean isLast, long first, List<Packet.Line> lines) {
    var progress = new Packet.Progress(outbox.confirmed(), inbox.done(), inbox.queued());
    return new Packet(
        presence.nextGreeting(isLast), progress, agreement.consent(isReady), first, lines);
  }

  LinkStatus status() {
    return new LinkStatus(
        name,
        state(),
        agreement.fork().explain(name),
        outbox.size(),
        outbox.bytes(),
        outbox.confirmed().number(),
        inbox.done().number(),
        refusals.count());
  }

  /** The status as of the last heartbeat or later. Any thread may ask. */
  LinkStatus lastStatus() {
    return lastStatus;
  }

  private LinkStatus.State state() {
    if (agreement.isAccepting()) {
      return LinkStatus.State.ACCEPTED;
    } else if (agreement.fork() != Fork.NONE) {
      return LinkStatus.State.FORKED;
    }
    return isUp ? LinkStatus.State.UP : LinkStatus.State.DOWN;
  }
}
