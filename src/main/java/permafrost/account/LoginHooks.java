package permafrost.account;

import static permafrost.value.ErrorCode.E_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.command.Dispatcher;
import permafrost.command.HookCaller;
import permafrost.command.Rules;
import permafrost.command.VerbPattern;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.vm.Command;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * All the world code that runs before a login: the hooks by which rules objects add commands to the
 * login screen and question new players. Where there is no player yet, the object is {@code
 * player}.
 */
public final class LoginHooks {
  private static final String COMMANDS = "login_commands";
  private static final String COMMAND = "login_command";
  private static final String QUESTION = "next_question";
  private static final String NEWCOMER = "on_newcomer";

  // Anyone who can connect can set these hooks off, and nobody pays for what they show.
  private static final int MAX_DECLARATION = 1000;
  private static final int MAX_TEXT = 8000;

  /** A question, and the key under which its answer is kept. */
  record Question(String key, String text) {}

  private final World world;
  private final Dispatcher dispatcher;

  public LoginHooks(World world, Dispatcher dispatcher) {
    this.world = world;
    this.dispatcher = dispatcher;
  }

  /** The names of the commands that the world has added. */
  List<String> commandNames() {
    return Rules.having(world, COMMAND).stream()
        .flatMap(object -> Stream.of(commandsOf(object).replace("*", "").split(" ")))
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /** The rules object that has declared this command, or null. */
  @Nullable WorldObject handlerOf(String word) {
    return Rules.having(world, COMMAND).stream()
        .filter(object -> VerbPattern.matches(commandsOf(object), word))
        .findFirst()
        .orElse(null);
  }

  private static String commandsOf(WorldObject object) {
    Object names = object.get(COMMANDS);
    String text = names != null && Strings.is(names) ? names.toString() : "";
    return text.length() <= MAX_DECLARATION ? text : "";
  }

  /** Gives the answer to a command, or "" if there is none or its hook failed. */
  String runCommand(WorldObject handler, String word, String argument) {
    return new HookCaller(dispatcher, handler)
        .text(handler, COMMAND, MAX_TEXT, Strings.of(Strings.fold(word)), Strings.of(argument));
  }

  /** The rules objects that have questions for a new player. */
  List<WorldObject> askers() {
    return Rules.having(world, QUESTION);
  }

  /** What an object wants to ask after these answers, or null if it is content or has failed. */
  @Nullable Question nextQuestion(WorldObject asker, String name, CoolMap answers) {
    if (!askers().contains(asker)) {
      return null;
    }
    Object result =
        new HookCaller(dispatcher, asker)
            .call(
                asker,
                QUESTION,
                Command.NONE,
                LoginHooks::checkQuestion,
                Strings.of(name),
                answers);
    return result == null ? null : questionIn(result);
  }

  private static Object checkQuestion(Object result) {
    if (Values.isTrue(result) && questionIn(result) == null) {
      throw new CoolError(
          E_TYPE,
          "%s must give 0, or a key and a question: two strs of at most %d characters in all"
              .formatted(QUESTION, MAX_TEXT));
    }
    return result;
  }

  private static @Nullable Question questionIn(Object result) {
    if (result instanceof CoolList pair
        && pair.size() == 2
        && Strings.is(pair.get(0))
        && Strings.is(pair.get(1))) {
      Question question = new Question(pair.get(0).toString(), pair.get(1).toString());
      return question.key.length() + question.text.length() <= MAX_TEXT ? question : null;
    }
    return null;
  }

  /** Tells each rules object of a new player and her answers to it, and gives their greetings. */
  public List<String> introduce(WorldObject player, Map<WorldObject, CoolMap> answers) {
    HookCaller hooks = new HookCaller(dispatcher, player);
    List<String> greetings = new ArrayList<>();
    for (WorldObject object : Rules.having(world, NEWCOMER)) {
      CoolMap own = answers.getOrDefault(object, CoolMap.EMPTY);
      String greeting = hooks.text(object, NEWCOMER, MAX_TEXT, player, own);
      if (!greeting.isEmpty()) {
        greetings.add(greeting);
      }
    }
    return greetings;
  }
}
