package permafrost.command;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import permafrost.task.Job;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.Strings;
import permafrost.vm.Command;
import permafrost.vm.Frame;
import permafrost.world.ObjectState;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The methods by which the {@link Rules} and a player's place take part in her commands. */
public final class CommandHooks {
  private static final String BEFORE = "before_command";
  private static final String AFTER = "after_command";
  private static final String PROMPT = "prompt_for";
  private static final Long HANDLED = 0L;

  /** The server sends a prompt at nobody's cost, so it must be short. */
  private static final int MAX_PROMPT = 1000;

  private final Dispatcher dispatcher;
  private final World world;
  private final WorldObject actor;
  private final HookCaller caller;

  /** The frame that performs the command, or null if it was typed. */
  private final @Nullable Frame performer;

  CommandHooks(Dispatcher dispatcher, WorldObject actor, @Nullable Frame performer) {
    this.dispatcher = dispatcher;
    this.world = dispatcher.vm.world();
    this.actor = actor;
    this.performer = performer;
    this.caller = new HookCaller(dispatcher, actor, performer);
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
        caller.call(object, AFTER, withoutText(word), UnaryOperator.identity(), Strings.of(word));
      }
    }
  }

  private String firstPromptOf(CoolList rules) {
    for (int i = 0; i < rules.size(); i++) {
      WorldObject object = world.find(rules.get(i));
      if (object != null && has(object, PROMPT)) {
        String prompt = caller.text(object, PROMPT, MAX_PROMPT, actor);
        if (!prompt.isEmpty()) {
          return prompt;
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
    return HANDLED.equals(caller.call(object, BEFORE, command, check, args));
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

  private static boolean has(@Nullable WorldObject object, String hook) {
    return object != null && object.kind().method(hook) != null;
  }

  private static Command withoutText(String word) {
    return new Command(word, "", "", "", "");
  }
}
