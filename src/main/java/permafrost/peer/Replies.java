package permafrost.peer;

import java.util.List;
import java.util.Map;
import permafrost.task.MessageTasks;
import permafrost.task.Outcome;
import permafrost.task.Tracebacks;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.Strings;
import permafrost.vm.Failure;
import permafrost.world.Codec;
import permafrost.world.Fields;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Tells a peer how its requests have ended: each call, and each post that failed. */
final class Replies {
  /**
   * A request that has yet to end. Its authority and its player are not stored.
   *
   * <pre>
   * row = {peer, team, run, number, 1 for a call, target, name, caller, argument, ...}</pre>
   */
  record Owed(String peer, WorldObject team, Mark mark, Message.Request request) {}

  record OwedCodec(World world) implements Codec<Long, Owed> {
    @Override
    public Object encode(Owed owed) {
      Message.Request request = owed.request;
      return CoolList.of(
              owed.peer,
              owed.team,
              owed.mark.run(),
              owed.mark.number(),
              request.awaitsReply() ? 1L : 0L,
              request.target(),
              Strings.of(request.name()),
              request.caller())
          .concat(request.arguments());
    }

    @Override
    public Owed decode(Long task, Object value) {
      Fields row = new Fields(world, value);
      return new Owed(
          row.text(), row.object(), new Mark(row.number(), row.number()), requestIn(row));
    }

    private static Message.Request requestIn(Fields row) {
      boolean awaitsReply = row.number() == 1;
      long target = row.number();
      String name = row.text();
      long caller = row.number();
      CoolList.Builder arguments = CoolList.builder();
      while (row.hasNext()) {
        arguments.add(row.next());
      }
      return new Message.Request(awaitsReply, target, name, caller, -1, -1, arguments.build());
    }
  }

  private final World world;
  private final MessageTasks tasks;
  private final LinkTables tables;
  private final Map<String, Peer> peers;
  private final long run;

  Replies(World world, MessageTasks tasks, LinkTables tables, Map<String, Peer> peers, long run) {
    this.world = world;
    this.tasks = tasks;
    this.tables = tables;
    this.peers = peers;
    this.run = run;
  }

  /** Adds the reply to the open transaction, at the cost of the link's team. */
  void send(Owed owed, Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed) {
      Failure failure = failed.failure();
      String message = Tracebacks.shortened(failure.message());
      raise(owed, new Message.Trouble(failure.code(), message, Tracebacks.places(world, failure)));
    } else if (outcome instanceof Outcome.Returned returned && owed.request.awaitsReply()) {
      try {
        add(owed, new Message.Returned(owed.mark, returned.value()));
      } catch (CoolError refusal) {
        String message = "the call has run, but its result cannot be sent: " + refusal.getMessage();
        raise(owed, new Message.Trouble(refusal.code(), message, List.of()));
      }
    }
  }

  private void raise(Owed owed, Message.Trouble trouble) {
    Message.Request request = owed.request;
    boolean isSent =
        request.awaitsReply()
            ? tryToAdd(owed, new Message.Raised(owed.mark, trouble))
            : tryToAdd(owed, bounce(request, trouble, request.arguments()))
                || tryToAdd(owed, bounce(request, trouble, CoolList.EMPTY));
    Peer peer = peers.get(owed.peer);
    if (!isSent && peer != null) {
      peer.refusals.add("to reply to a message", "too many earlier replies are unconfirmed");
    }
  }

  private static Message bounce(Message.Request post, Message.Trouble trouble, CoolList arguments) {
    String name = Tracebacks.shortened(post.name());
    return new Message.Bounced(post.caller(), post.target(), name, trouble, arguments);
  }

  private boolean tryToAdd(Owed owed, Message reply) {
    try {
      add(owed, reply);
      return true;
    } catch (CoolError refusal) {
      return false;
    }
  }

  /** Raises E_QUOTA if the reply is too long, or the team has filled its part of the outbox. */
  private void add(Owed owed, Message reply) {
    tasks.charge(owed.team, MessageFormat.ticksToWrite(reply));
    String text = MessageFormat.write(reply);
    Outbox outbox = tables.outboxOf(owed.peer);
    outbox.requireRoom(owed.team, text);
    world.payers().whilePaying(owed.team, () -> outbox.add(run, owed.team, text));
  }
}
