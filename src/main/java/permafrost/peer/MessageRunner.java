package permafrost.peer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.task.MessageTasks;
import permafrost.task.Scheduler;
import permafrost.task.Wait;
import permafrost.value.Ticks;
import permafrost.vm.RemoteError;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Reads the packets and runs the messages that have arrived. Each link has a team that pays for
 * both, and its messages wait whenever a task of that team would.
 */
final class MessageRunner {
  private static final String TEAM_PREFIX = "link_";

  private final World world;
  private final Scheduler scheduler;
  private final MessageTasks tasks;
  private final IncomingRequests incoming;
  private final OutgoingRequests outgoing;

  /** The ticks that the link which ran last had spent before. An idle link saves up no more. */
  private long floor;

  MessageRunner(
      World world, Scheduler scheduler, IncomingRequests incoming, OutgoingRequests outgoing) {
    this.world = world;
    this.scheduler = scheduler;
    this.tasks = scheduler.messageTasks();
    this.incoming = incoming;
    this.outgoing = outgoing;
  }

  /** The link's team, which is made if the world lacks it. */
  WorldObject teamOf(Peer peer) {
    WorldObject team = peer.team;
    if (team == null || !team.isTeam()) {
      String name = TEAM_PREFIX + peer.name;
      WorldObject named = world.teams().named(name);
      team = named != null ? named : world.teams().create(name);
      peer.team = team;
    }
    return team;
  }

  /** The time from which the peer's next message may run, or {@link Wait#NEVER}. */
  long nextDue(Peer peer) {
    if (peer.inbox.isEmpty() || scheduler.isPaused()) {
      return Wait.NEVER;
    }
    return Math.max(0, tasks.heldUntil(teamOf(peer)));
  }

  /**
   * Reads a packet and runs a message, for the link that has spent least. Says whether any link had
   * either.
   */
  boolean runNext(List<Peer> peers, long now) {
    Peer peer = whoseTurn(peers, now);
    if (peer == null) {
      return false;
    }
    long ticks = peer.intake.isEmpty() ? 0 : peer.readNext(now);
    if (nextDue(peer) <= now) {
      Inbox.Arrival arrival = peer.inbox.take();
      peer.answerSoon(now);
      ticks += Ticks.LINK_MESSAGE + (arrival == null ? 0 : run(peer, arrival));
    }
    floor = Math.max(floor, peer.ticks);
    peer.ticks = floor + ticks;
    tasks.charge(teamOf(peer), ticks);
    return true;
  }

  private @Nullable Peer whoseTurn(List<Peer> peers, long now) {
    Peer next = null;
    for (Peer peer : peers) {
      boolean hasWork = !peer.intake.isEmpty() || nextDue(peer) <= now;
      boolean mayWork = hasWork && (scheduler.isPaused() || tasks.hasTurn(teamOf(peer), now));
      if (mayWork && (next == null || peer.ticks < next.ticks)) {
        next = peer;
      }
    }
    return next;
  }

  /** Gives the cost in ticks. */
  private long run(Peer peer, Inbox.Arrival arrival) {
    long ticks = (long) Ticks.LINK_CHARACTER * arrival.text().length();
    try {
      Message message = MessageFormat.read(arrival.text(), peer.name, world.name());
      return ticks + run(peer, arrival.mark(), message);
    } catch (Malformed problem) {
      peer.refusals.add("a message", problem.getMessage());
      return ticks;
    }
  }

  private long run(Peer peer, Mark mark, Message message) {
    if (message instanceof Message.Request request) {
      return incoming.start(peer, teamOf(peer), mark, request);
    } else if (message instanceof Message.Bounced post) {
      return incoming.bounce(peer, teamOf(peer), post);
    } else if (message instanceof Message.Returned reply) {
      outgoing.answer(peer, reply.call(), reply.value());
    } else if (message instanceof Message.Raised reply) {
      Message.Trouble trouble = reply.trouble();
      outgoing.answer(
          peer, reply.call(), new RemoteError(trouble.code(), trouble.message(), trouble.places()));
    }
    return 0;
  }
}
