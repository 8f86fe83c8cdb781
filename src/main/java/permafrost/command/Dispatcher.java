package permafrost.command;

import static permafrost.value.ErrorCode.E_TERM;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.task.Outcome;
import permafrost.task.Scheduler;
import permafrost.task.WaitingTask;
import permafrost.value.CoolError;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Authority;
import permafrost.vm.Frame;
import permafrost.vm.SavedFrame;
import permafrost.vm.Vm;
import permafrost.world.WorldObject;

/** Takes each line that a player types to the task that is reading her, or else along the walk. */
public final class Dispatcher {
  private static final String ABORT = "@abort";
  private static final String IS_MESSAGE = "is_message";
  private static final String MAY_CROSS = "may_cross";

  final Vm vm;
  final Scheduler scheduler;

  /** For each actor, the object whose verb her latest command reached, if it reached any. */
  final Map<WorldObject, @Nullable WorldObject> typedAt = new HashMap<>();

  public Dispatcher(Vm vm, Scheduler scheduler) {
    this.vm = vm;
    this.scheduler = scheduler;
    vm.defineMessage("call_verb", new CallVerb());
  }

  /** Handles a line that a player has typed. Call it between slices. */
  public void input(WorldObject player, String text) {
    WaitingTask reader = readerOf(player);
    if (reader == null) {
      typedAt.replace(
          player, null); // Her entry stays, since this command will most likely fill it.
      new Walk(this, player, player, Line.ofCommand(text), null).run();
    } else if (text.strip().equalsIgnoreCase(ABORT)) {
      scheduler.output().tell(player, "Aborted.");
      scheduler.abort(reader, "the player typed " + ABORT);
    } else if (isStranger(reader) && isMessage(player, Line.ofCommand(text))) {
      walkAside(new Walk(this, player, player, Line.ofCommand(text), null), player);
    } else {
      scheduler.resume(reader, Strings.of(text));
    }
    scheduler.slices().commit();
  }

  /** Whether a task that reads a player has code in it that is neither hers nor a wizard's. */
  private static boolean isStranger(WaitingTask reader) {
    return reader.frames().stream()
        .map(SavedFrame::authority)
        .anyMatch(authority -> !authority.controls(reader.player()));
  }

  /** A reader can wait unnoticed, so a private message goes past it. An answer must not. */
  private boolean isMessage(WorldObject player, Line line) {
    return isIn(CommandGroup.PRIVATE, player, line) && agrees(player, IS_MESSAGE, line);
  }

  /** Whether a line is for this world though its player is visiting another. */
  public boolean staysHome(WorldObject player, String text) {
    Line line = Line.ofCommand(text);
    return isIn(CommandGroup.HOME, player, line)
        || (isIn(CommandGroup.PRIVATE, player, line) && !agrees(player, MAY_CROSS, line));
  }

  private boolean isIn(CommandGroup group, WorldObject player, Line line) {
    return !line.isEmpty() && group.includes(vm.world(), player, line.verb());
  }

  /** Asks a method of the player about a line. One that is missing or fails says no. */
  private boolean agrees(WorldObject player, String method, Line line) {
    Object rest = Strings.of(line.whole().argstr());
    Outcome answer = scheduler.call(player, player, player, method, line.verb(), rest);
    return answer instanceof Outcome.Returned returned && Values.isTrue(returned.value());
  }

  /** Whether the player's next line goes to a task that is reading her. */
  public boolean isReading(WorldObject player) {
    return readerOf(player) != null;
  }

  /** Raises E_TERM in the {@code read} that waits for a player who has gone. */
  public void disconnected(WorldObject player) {
    typedAt.remove(player);
    WaitingTask reader = readerOf(player);
    if (reader != null) {
      scheduler.resume(reader, new CoolError(E_TERM, "the player has disconnected"));
    }
  }

  /** Runs a command for an actor within the frame's slice, and says whether it was handled. */
  public boolean perform(Frame frame, WorldObject actor, String text) {
    frame.slice().charge(Ticks.PERFORM_COMMAND + text.length());
    WorldObject authority = Authority.lesser(vm.world(), frame.authority(), actor.owner());
    return walkAside(new Walk(this, actor, authority, Line.ofCommand(text), frame), actor);
  }

  /** Runs a command in the middle of another of the same actor. */
  private boolean walkAside(Walk walk, WorldObject actor) {
    WorldObject before = typedAt.remove(actor);
    try {
      return walk.run();
    } finally {
      typedAt.compute(actor, (key, during) -> before);
    }
  }

  /** The object whose verb the actor's latest command reached, or null. */
  public @Nullable WorldObject typedAt(WorldObject actor) {
    return typedAt.get(actor);
  }

  private @Nullable WaitingTask readerOf(WorldObject player) {
    return scheduler.waiting().readerOf(player);
  }
}
