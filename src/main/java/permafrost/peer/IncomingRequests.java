package permafrost.peer;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.task.Outcome;
import permafrost.task.Scheduler;
import permafrost.value.CoolList;
import permafrost.value.Literals;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.vm.Failure;
import permafrost.vm.Messages;
import permafrost.vm.Slice;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Runs the calls and posts of peers, each as a task of its link's team. The reply is written in the
 * commit that ends the task, even if that comes after a wait and a restart.
 */
final class IncomingRequests {
  private static final String BOUNCE_HOOK = "post_failed";
  private static final int LONGEST_NAME_SHOWN = 60;

  private final World world;
  private final Scheduler scheduler;
  private final Replies replies;
  private final Admission admission;
  private final Table<Long, Replies.Owed> owedByTask;

  /** What is owed for the task whose first slice is running, if anything. */
  private Replies.@Nullable Owed owedByNewTask;

  /** How the first slice of the newest task ended. */
  private @Nullable Outcome firstSlice;

  IncomingRequests(World world, Scheduler scheduler, Replies replies, Admission admission) {
    this.admission = admission;
    this.world = world;
    this.scheduler = scheduler;
    this.replies = replies;
    owedByTask = world.open("link_requests", new Replies.OwedCodec(world));
    scheduler.messageTasks().setListener(this::sliceEnded);
  }

  /** Runs the first slice of a request, and gives its cost in ticks. */
  long start(Peer peer, WorldObject team, Mark mark, Message.Request request) {
    owedByNewTask = new Replies.Owed(peer.name, team, mark, request);
    try {
      return run(peer, team, request, RemoteId.of(senderOf(request), peer.name));
    } finally {
      owedByNewTask = null;
    }
  }

  /** A peer's core sends as its {@code #0}, for any player. Nobody's code answers for itself. */
  private static long senderOf(Message.Request request) {
    if (request.authority() == 0) {
      return request.player();
    }
    return request.authority() < 0 ? request.caller() : request.authority();
  }

  /**
   * Tells an object that its post has failed, and gives the cost in ticks. Only the peer says that
   * there was such a post, so the hook is called with no more rights than any other message of the
   * peer's. If the hook is missing or fails, the object's owner is told.
   */
  long bounce(Peer peer, WorldObject team, Message.Bounced post) {
    WorldObject sender = world.find(new ObjId(post.sender()));
    if (sender == null || sender.kind().method(BOUNCE_HOOK) == null) {
      tellOwner(sender, peer.name, post, "");
      return 0;
    }
    long ticks = run(peer, team, hookCallFor(post), sender.owner());
    if (firstSlice instanceof Outcome.Failed failed) {
      String note = " (and " + BOUNCE_HOOK + " failed: " + failed.failure().message() + ")";
      tellOwner(sender, peer.name, post, note);
    }
    return ticks;
  }

  private static Message.Request hookCallFor(Message.Bounced post) {
    CoolList arguments =
        CoolList.of(
            Strings.of(post.name()),
            Values.depth(post.arguments()) < Values.MAX_DEPTH ? post.arguments() : CoolList.EMPTY,
            post.trouble().code(),
            Strings.of(post.trouble().message()));
    return new Message.Request(
        false, post.sender(), BOUNCE_HOOK, post.target(), -1, post.target(), arguments);
  }

  private void tellOwner(
      @Nullable WorldObject sender, String peer, Message.Bounced post, String note) {
    Message.Trouble trouble = post.trouble();
    String name = Literals.abbreviate(post.name(), LONGEST_NAME_SHOWN);
    ObjId target = RemoteId.of(post.target(), peer);
    String message =
        "the post of %s to %s failed: %s%s".formatted(name, target, trouble.message(), note);
    Failure failure = Failure.remote(trouble.code(), message, trouble.places(), List.of());
    WorldObject owner = sender == null ? world.system() : sender.owner();
    scheduler.reporter().tellAuthors(failure, null, owner);
  }

  /** The sender is whoever answers for the time that this takes. */
  private long run(Peer peer, WorldObject team, Message.Request request, ObjId sender) {
    WorldObject player = standIn(request.player(), peer.name);
    Function<Slice, Object> body =
        slice -> {
          admit(peer, request, sender);
          return call(slice, peer.name, request);
        };
    long ticks = scheduler.messageTasks().start(team, player, body);
    admission.count(sender, ticks);
    return ticks;
  }

  /** A banned world's core is still heard, so that what is on its way can be settled. */
  private void admit(Peer peer, Message.Request request, ObjId sender) {
    if (request.authority() != 0) {
      admission.requireNotBanned(sender);
    }
    if (!(sender instanceof WorldObject owner && owner.isWizard())) {
      admission.requireTicks(sender, peer.inbox.size());
    }
  }

  private Object call(Slice slice, String peer, Message.Request request) {
    WorldObject receiver = Messages.receiver(slice, new ObjId(request.target()));
    request.arguments().forEach(slice::checked);
    WorldObject caller = standIn(request.caller(), peer);
    WorldObject authority = standIn(request.authority(), peer);
    return Messages.find(slice, receiver, request.name())
        .call(slice, receiver, request.arguments().toArray(), caller, authority, 1);
  }

  private WorldObject standIn(long number, String peer) {
    return world.reference(RemoteId.of(number, peer));
  }

  private void sliceEnded(long taskId, boolean isFirst, Outcome outcome) {
    if (isFirst) {
      firstSlice = outcome;
    }
    Replies.Owed owed = isFirst ? owedByNewTask : owedByTask.get(taskId);
    if (isFirst
        && outcome instanceof Outcome.Failed failed
        && !failed.failure().calls().isEmpty()) {
      scheduler.reporter().tellAuthors(failed.failure(), null); // The scheduler reports later ones.
    }
    if (owed == null) {
      return;
    }
    if (!(outcome instanceof Outcome.Waiting)) {
      owedByTask.remove(taskId);
      replies.send(owed, outcome);
    } else if (isFirst) {
      owedByTask.put(taskId, owed);
    }
  }
}
