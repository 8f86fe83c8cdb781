package permafrost.transcript;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.lang.SourceText;

/** A transcript file, parsed. The format is in docs/testing.md. */
record Transcript(List<String> lines, List<Step> steps) {
  private static final Pattern TYPED = Pattern.compile("([a-z]\\w*)(>>?)(?: (.*))?");
  private static final Pattern SEEN = Pattern.compile("([a-z]\\w*)([:|~])(?: (.*))?");
  private static final Pattern DIRECTIVE = Pattern.compile("! *(quietly +)?(\\w+) *(.*)");

  /**
   * Something that happens, and all that is seen of it.
   *
   * @param line where it starts, from 0
   * @param arguments for TYPE, the player and then her lines
   */
  record Step(int line, Directive action, List<String> arguments, boolean quiet, List<Seen> seen) {}

  /** One expected line; {@code mark} is ":", "|" or "~". */
  record Seen(int line, String player, String mark, String text) {
    boolean matches(String actual) {
      return switch (mark) {
        case "|" -> actual.equals(text);
        case "~" -> actual.strip().matches(text.strip());
        default -> actual.strip().equals(text.strip());
      };
    }
  }

  static Transcript parse(String name, String text) {
    List<String> lines = new SourceText(name, text).text().lines().toList();
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (!line.isBlank() && !line.startsWith("//") && !parseLine(line, i, steps)) {
        throw new TranscriptException(name + ":" + (i + 1) + ": this line has no place here");
      }
    }
    return new Transcript(lines, steps);
  }

  private static boolean parseLine(String line, int index, List<Step> steps) {
    Step last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    Matcher typed = TYPED.matcher(line);
    Matcher seen = SEEN.matcher(line);
    Matcher directive = DIRECTIVE.matcher(line.strip());
    if (line.startsWith("  ")) {
      return last != null
          && last.action() == Directive.TYPE
          && last.seen().isEmpty()
          && last.arguments().add(line.substring(2));
    } else if (typed.matches()) {
      List<String> arguments = new ArrayList<>(List.of(typed.group(1), textOf(typed)));
      boolean quiet = typed.group(2).equals(">>");
      return steps.add(new Step(index, Directive.TYPE, arguments, quiet, new ArrayList<>()));
    } else if (directive.matches()) {
      String rest = directive.group(3);
      List<String> words = rest.isEmpty() ? List.of() : List.of(rest.split(" +", -1));
      boolean quiet = directive.group(1) != null;
      Directive action = Directive.named(directive.group(2));
      action.requireArgumentCount(words.size());
      return steps.add(new Step(index, action, words, quiet, new ArrayList<>()));
    }
    return seen.matches()
        && last != null
        && !last.quiet()
        && last.seen().add(new Seen(index, seen.group(1), seen.group(2), textOf(seen)));
  }

  private static String textOf(Matcher line) {
    return line.group(3) == null ? "" : line.group(3);
  }

  boolean has(Directive action) {
    return steps.stream().anyMatch(step -> step.action() == action);
  }

  List<String> argumentsOf(Directive action) {
    return steps.stream()
        .filter(step -> step.action() == action)
        .flatMap(step -> step.arguments().stream())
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
}
