package permafrost.transcript;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A transcript, parsed. The format is in docs/testing.md. Lines are numbered from 0. */
record Transcript(String name, List<String> lines, List<Step> steps) {

  /**
   * Something that happens, and all that is seen of it.
   *
   * @param lastLine the last line that is typed in it, or else its only one
   * @param arguments for TYPE, the player and then her lines
   * @param quiet whether it is setup, whose output is not compared
   */
  record Step(
      int line,
      int lastLine,
      Directive action,
      List<String> arguments,
      boolean quiet,
      List<Seen> seen) {}

  /**
   * One line that a player is expected to see.
   *
   * @param isExact whether the blanks around it count
   */
  record Seen(int line, String player, boolean isExact, Predicate<String> test) {
    boolean matches(String actual) {
      return test.test(isExact ? actual : actual.strip());
    }
  }

  List<Step> stepsOf(Directive action) {
    return steps.stream().filter(step -> step.action() == action).toList();
  }

  boolean has(Directive action) {
    return !stepsOf(action).isEmpty();
  }

  /** The names of its linked worlds, or none if it has one world. */
  List<String> worlds() {
    return stepsOf(Directive.WORLDS).stream()
        .flatMap(step -> step.arguments().stream())
        .distinct()
        .toList();
  }

  /** Those who are in the world from the start, in order of first mention. */
  Set<String> players() {
    Set<String> players = new LinkedHashSet<>();
    Set<String> visitors = new LinkedHashSet<>();
    for (Step step : steps) {
      if (step.action().startsWithPlayer()) {
        players.add(step.arguments().get(0));
      } else if (step.action().startsWithVisitor() && !players.contains(step.arguments().get(0))) {
        visitors.add(step.arguments().get(0));
      }
      step.seen().forEach(seen -> players.add(seen.player()));
    }
    players.removeAll(visitors);
    return players;
  }

  /** A line with its place before it, as in {@code bell.txt:3: alice> ring bell}. */
  String quote(int line) {
    return name + ":" + (line + 1) + ": " + lines.get(line);
  }
}
