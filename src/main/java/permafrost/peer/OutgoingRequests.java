package permafrost.peer;

import static permafrost.value.ErrorCode.E_SERVERDN;
import static permafrost.value.ErrorCode.E_TIMEOUT;

import java.util.Objects;
import permafrost.task.Scheduler;
import permafrost.task.Wait;
import permafrost.task.WaitingTask;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.RemoteId;
import permafrost.vm.Frame;
import permafrost.vm.Suspension;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Puts the posts and calls of running code in an outbox, and wakes a caller with her reply. */
final class OutgoingRequests {
  private static final int TIMEOUT_SECONDS = 30;

  private final World world;
  private final Scheduler scheduler;
  private final long run;

  OutgoingRequests(World world, Scheduler scheduler, long run) {
    this.world = world;
    this.scheduler = scheduler;
    this.run = run;
  }

  void post(Frame frame, Peer peer, RemoteId target, String name, Object[] arguments) {
    scheduler.restraints().checkAuthor(frame.routine());
    Message request = request(frame, /* awaitsReply= */ false, target, name, arguments);
    peer.outbox.add(run, payer(), admit(frame, peer, request));
  }

  Suspension call(Frame frame, Peer peer, RemoteId target, String name, Object[] arguments) {
    if (!peer.isUp()) {
      String state = peer.status().state().word();
      throw new CoolError(
          E_SERVERDN, "the link to " + peer.name + " is " + state + ", so nothing was sent");
    }
    WorldObject payer = payer();
    Message request = request(frame, /* awaitsReply= */ true, target, name, arguments);
    String text = admit(frame, peer, request);
    String lateness =
        peer.name + " did not answer in " + TIMEOUT_SECONDS + " seconds; the call may still run";
    Wait wait =
        new Wait(
            Wait.Reason.REMOTE,
            scheduler.timeAfter(TIMEOUT_SECONDS),
            channel(peer, new Mark(run, peer.outbox.lastNumber() + 1)),
            new CoolError(E_TIMEOUT, lateness));
    return frame.suspend(new Wait.WithWrite(wait, () -> peer.outbox.add(run, payer, text)));
  }

  /** Wakes the task that made a call, if it still waits, with a value or a {@link CoolError}. */
  void answer(Peer peer, Mark call, Object outcome) {
    for (WaitingTask task : scheduler.waiting().on(channel(peer, call))) {
      scheduler.wakeFromOutside(task, outcome);
    }
  }

  /** A world speaks only for its own objects, so one of a third world is left out. */
  private static Message request(
      Frame frame, boolean awaitsReply, RemoteId target, String name, Object[] arguments) {
    long caller = frame.self().id();
    long authority = Math.max(frame.authority().id(), -1);
    long player = frame.slice().player().id();
    return new Message.Request(
        awaitsReply,
        target.number(),
        name,
        caller,
        authority,
        player < 0 ? caller : player,
        CoolList.of(arguments.clone()));
  }

  /** Charges for a request and gives its text. Raises E_QUOTA if it may not be sent. */
  private String admit(Frame frame, Peer peer, Message request) {
    frame.slice().charge(MessageFormat.ticksToWrite(request));
    String text = MessageFormat.write(request);
    frame.slice().chargeText(text.length());
    peer.outbox.requireRoom(payer(), text);
    return text;
  }

  private WorldObject payer() {
    return Objects.requireNonNullElse(world.payers().current(), world.system());
  }

  private Wait.Channel channel(Peer peer, Mark call) {
    String name = peer.name + " " + call.run() + " " + call.number();
    return new Wait.Channel(Wait.Reason.REMOTE, world.system(), name);
  }
}
