package permafrost.command;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import permafrost.task.Job;
import permafrost.task.Outcome;
import permafrost.task.Slices;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Code;
import permafrost.vm.Command;
import permafrost.vm.Frame;
import permafrost.vm.Messages;
import permafrost.world.ObjectState;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The methods by which the {@link Rules} and a player's place take part in her commands. Each call
 * is a small slice of its own that cannot wait, so one that fails is undone and passed over.
 */
public final class CommandHooks {
  private static final String BEFORE = "before_command";
  private static final String AFTER = "after_command";
  private static final String PROMPT = "prompt_for";
  private static final Long HANDLED = 0L;

  /** A hook runs for every command, so one that loops may take only this part of a slice. */
  private static final int SHARES_OF_SLICE = 10;

  /** The server sends a prompt at nobody's cost, so it must be short. */
  private static final int MAX_PROMPT = 1000;

  private final Dispatcher dispatcher;
  private final World world;
  private final WorldObject actor;

  /** The frame that performs the command, or null if it was typed. */
  private final @Nullable Frame performer;

  CommandHooks(Dispatcher dispatcher, WorldObject actor, @Nullable Frame performer) {
    this.dispatcher = dispatcher;
    this.world = dispatcher.vm.world();
    this.actor = actor;
    this.performer = performer;
  }

  /** The prompt for a player's next command, or "" for none. Call it between slices. */
  public static String promptFor(Dispatcher dispatcher, WorldObject player) {
    CoolList rules = Rules.objects(dispatcher.vm.world());
    if (rules.size() == 0 || dispatcher.isReading(player)) {
      return "";
    }
    return new CommandHooks(dispatcher, player, null).firstPromptOf(rules);
  }

  /** Asks the rules, and then the actor's place, whether a command may go on to the verbs. */
  boolean allow(Line line) {
    CoolList rules = Rules.objects(world);
    if (rules.size() == 0 && !has(actor.location(), BEFORE)) {
      return true;
    }
    String word = line.verb();
    if (!maySee(word) || CommandGroup.UNREFUSABLE.includes(world, actor, word)) {
      return true;
    }
    boolean isPrivate = CommandGroup.isPrivate(world, actor, word, performer);
    Command command = isPrivate ? withoutText(word) : line.whole();
    for (int i = 0; i < rules.size(); i++) {
      WorldObject object = world.find(rules.get(i));
      if (object != null && has(object, BEFORE) && handles(object, word, command, isPrivate)) {
        return false;
      }
    }
    WorldObject place = actor.location();
    boolean asksPlace =
        has(place, BEFORE)
            && !isPrivate
            && !Rules.include(rules, place)
            && !CommandGroup.UNREFUSABLE_BY_ROOMS.includes(world, actor, word);
    return place == null || !asksPlace || !handles(place, word, command, /* isPrivate= */ false);
  }

  /** Tells the rules that a typed command is over, whatever became of it. */
  void after(String word) {
    CoolList rules = Rules.objects(world);
    if (rules.size() == 0 || performer != null || !maySee(word)) {
      return;
    }
    for (int i = 0; i < rules.size(); i++) {
      WorldObject object = world.find(rules.get(i));
      if (object != null && has(object, AFTER)) {
        call(object, AFTER, withoutText(word), UnaryOperator.identity(), Strings.of(word));
      }
    }
  }

  private String firstPromptOf(CoolList rules) {
    for (int i = 0; i < rules.size(); i++) {
      WorldObject object = world.find(rules.get(i));
      if (object != null && has(object, PROMPT)) {
        Object prompt = call(object, PROMPT, Command.NONE, CommandHooks::checkPrompt, actor);
        if (prompt != null && Strings.is(prompt) && Values.isTrue(prompt)) {
          return prompt.toString();
        }
      }
    }
    return "";
  }

  /**
   * A wizard must be able to mend any hook, and building and programming are not play. What a hook
   * performs is not put to the hooks again, which might never end.
   */
  private boolean maySee(String word) {
    Job outer = dispatcher.scheduler.slices().current();
    return actor.isPlayer()
        && !actor.isWizard()
        && !word.startsWith("@")
        && !word.equals("eval")
        && (outer == null || !outer.isWithinHook());
  }

  private boolean handles(WorldObject object, String word, Command command, boolean isPrivate) {
    Object[] args = {Strings.of(word), Strings.of(command.argstr())};
    boolean isWatched = isPrivate && !object.owner().isWizard();
    UnaryOperator<Object> check = isWatched ? requiringActorUnchanged() : UnaryOperator.identity();
    return HANDLED.equals(call(object, BEFORE, command, check, args));
  }

  /** A hook could steer a private message by moving her, or by paging her just before "reply". */
  private UnaryOperator<Object> requiringActorUnchanged() {
    ObjectState before = actor.state();
    return answer -> {
      if (!HANDLED.equals(answer) && !before.equals(actor.state())) {
        throw new CoolError(
            E_PERM, BEFORE + " cannot change a player and let her private command go on");
      }
      return answer;
    };
  }

  /**
   * Gives a hook's result, or null if it failed.
   *
   * @param check may raise an error about the result, which counts as a failure of the hook
   */
  private @Nullable Object call(
      WorldObject object,
      String hook,
      Command command,
      UnaryOperator<Object> check,
      Object... args) {
    Slices slices = dispatcher.scheduler.slices();
    long ticks = performer == null ? dispatcher.vm.limits().ticks() : performer.slice().ticksLeft();
    int depth = performer == null ? 1 : performer.depth() + 1;
    Job job = new Job(Job.Origin.HOOK, actor, object);
    job.setResultCheck(check);
    Outcome outcome =
        slices.run(
            job,
            ticks / SHARES_OF_SLICE,
            slice -> {
              slice.setCommand(command);
              Code code = Messages.find(slice, object, hook);
              return code.call(slice, object, args, object, object.owner(), depth);
            });
    if (outcome instanceof Outcome.Failed failed) {
      dispatcher.scheduler.reporter().tellAuthors(failed.failure(), null, object.owner());
      slices.commit();
    }
    if (performer != null) {
      performer.slice().charge(Ticks.OFFER_COMMAND + job.ticksSpent());
    }
    return outcome instanceof Outcome.Returned returned ? returned.value() : null;
  }

  private static Object checkPrompt(Object prompt) {
    if (Strings.is(prompt) && prompt.toString().length() > MAX_PROMPT) {
      throw new CoolError(E_RANGE, PROMPT + " may give at most " + MAX_PROMPT + " characters");
    }
    return prompt;
  }

  private static boolean has(@Nullable WorldObject object, String hook) {
    return object != null && object.kind().method(hook) != null;
  }

  private static Command withoutText(String word) {
    return new Command(word, "", "", "", "");
  }
}
