package permafrost.command;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.Strings;
import permafrost.vm.Frame;
import permafrost.world.NameCache;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Commands that the server treats specially. A world declares each group as verb names in a
 * variable of {@code #0}. Any other word that an actor's verbs bind to the method of a declared one
 * is another spelling of it, and belongs to the group too.
 */
enum CommandGroup {
  /** Their text is meant for one person, so only the actor's own verbs see it. */
  PRIVATE("private_commands"),

  /** No {@code before_command} is asked about them. */
  UNREFUSABLE("unrefusable_commands"),

  /** The rules are asked about them, but not the actor's place. */
  UNREFUSABLE_BY_ROOMS("unrefusable_by_rooms"),
  /** They run in a player's own world while she visits another, as the private ones do. */
  HOME("home_commands");

  /** Which words were found to be in a group, while it had this declaration. */
  private record Answers(Object declaration, NameCache<Boolean> byWord) {}

  /** What is known for one kind of actor. */
  private record Known(Map<CommandGroup, Answers> byGroup) {}

  private final String variable;

  CommandGroup(String variable) {
    this.variable = variable;
  }

  /** Whether a line is private, or rephrases one that is, as a command that it performs may. */
  static boolean isPrivate(World world, WorldObject actor, String word, @Nullable Frame performer) {
    return PRIVATE.includes(world, actor, word)
        || (performer != null
            && PRIVATE.includes(world, actor, Strings.fold(performer.slice().command().verb())));
  }

  /** Whether this folded word, typed by that actor, is a command of the group. */
  boolean includes(World world, WorldObject actor, String word) {
    Object declaration = world.system().get(variable);
    if (declaration == null || !Strings.is(declaration)) {
      return false;
    }
    Known known =
        actor.kind().derived(Known.class, kind -> new Known(new EnumMap<>(CommandGroup.class)));
    Answers answers = known.byGroup.get(this);
    if (answers == null || !answers.declaration.equals(declaration)) {
      answers = new Answers(declaration, new NameCache<>(world));
      known.byGroup.put(this, answers);
    }
    Boolean answer = answers.byWord.get(word);
    return answer != null
        ? answer
        : answers.byWord.put(word, search(world, actor, declaration.toString(), word));
  }

  private static boolean search(World world, WorldObject actor, String names, String word) {
    if (VerbPattern.matches(names, word)) {
      return true;
    }
    Set<String> methods = methodsFor(world, actor, word).collect(Collectors.toSet());
    return !methods.isEmpty()
        && Verb.wordsOf(names)
            .flatMap(name -> methodsFor(world, actor, name))
            .anyMatch(methods::contains);
  }

  private static Stream<String> methodsFor(World world, WorldObject actor, String word) {
    return VerbTable.matching(world, actor, word).stream()
        .map(pattern -> Strings.fold(pattern.verb().method()));
  }
}
