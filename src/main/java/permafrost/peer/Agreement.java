package permafrost.peer;

import java.util.function.Consumer;

/**
 * Whether two worlds agree on their past. If they do not, the link is forked, and holds until a
 * wizard of either world accepts that.
 *
 * <p>Her world then sends a token, and the other echoes it. As each sees the other's part, it goes
 * on with the first message that the other still has. An acceptance is not stored: if her world
 * stops before the echo, it starts forked again.
 */
final class Agreement {
  /** Each fork and its end is news for the wizards, and a peer could claim them without end. */
  private static final long MILLIS_BETWEEN_ACCEPTANCES = 10_000;

  private final String peer;
  private final LinkTables tables;
  private final Inbox inbox;
  private final Outbox outbox;
  private final Presence presence;
  private final Consumer<String> news;
  private long acceptance;
  private long followed;
  private long nextFollowTime;

  Agreement(String peer, LinkTables tables, Inbox inbox, Presence presence, Consumer<String> news) {
    this.peer = peer;
    this.tables = tables;
    this.inbox = inbox;
    this.outbox = tables.outboxOf(peer);
    this.presence = presence;
    this.news = news;
  }

  Fork fork() {
    String stored = tables.forks.get(peer);
    return stored == null ? Fork.NONE : Fork.valueOf(stored);
  }

  /** Whether a wizard here has accepted the fork, and the peer has yet to answer. */
  boolean isAccepting() {
    return acceptance != 0;
  }

  void accept() {
    if (fork() != Fork.NONE && !isAccepting()) {
      acceptance = RandomIds.next();
      presence.forgetReplacedRuns();
    }
  }

  /** Takes in a packet of the peer's present run, and says whether the two worlds now agree. */
  boolean check(Packet packet, long now) {
    Packet.Consent theirs = packet.consent();
    Packet.Progress progress = packet.progress();
    if (theirs.accepts() != 0 && theirs.accepts() != followed && now >= nextFollowTime) {
      nextFollowTime = now + MILLIS_BETWEEN_ACCEPTANCES;
      followed = theirs.accepts();
      endFork(progress.confirmed());
    }
    if (isAccepting() && theirs.follows() == acceptance) {
      acceptance = 0;
      endFork(progress.confirmed());
    }
    if (isAccepting() || theirs.accepts() != 0) {
      return false;
    }
    if (theirs.fork() != Fork.NONE) {
      declare(theirs.fork().mirrored());
    } else if (!outbox.canConfirm(progress.done())) {
      boolean isBehind = progress.done().number() < outbox.confirmed().number();
      declare(isBehind ? Fork.THEY_WENT_BACK : Fork.WE_WENT_BACK);
    }
    return fork() == Fork.NONE;
  }

  void declare(Fork found) {
    if (fork() == Fork.NONE || isAccepting()) {
      acceptance = 0;
      tables.forks.put(peer, found.name());
      inbox.clear();
      news.accept(
          "The link to %s is held, since %s. To go on regardless, type: @links accept %s"
              .formatted(peer, found.explain(peer), peer));
    }
  }

  private void endFork(Mark confirmedByPeer) {
    inbox.continueAfter(confirmedByPeer);
    presence.forgetReplacedRuns();
    if (fork() != Fork.NONE) {
      tables.forks.remove(peer);
      news.accept("A wizard has accepted the fork of the link to " + peer + ".");
    }
  }

  Packet.Consent consent(boolean isReady) {
    return new Packet.Consent(isReady, isAccepting() ? Fork.NONE : fork(), acceptance, followed);
  }
}
