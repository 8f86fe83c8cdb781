package permafrost.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import permafrost.lang.SourceText;
import permafrost.transcript.Transcript.Seen;
import permafrost.transcript.Transcript.Step;

/** Reads the lines of a transcript into steps. */
final class TranscriptParser {
  private static final Pattern OF_A_PLAYER =
      Pattern.compile("(?sU)(\\p{L}[\\w-]*(?:@\\w+)?)(>>|[>:|~]) ?(.*)");
  private static final Pattern TYPED_NEXT = Pattern.compile("(?s)(?:  |\t)(.*)");
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?siU)!\\s*(quietly\\s+)?(\\S*)\\s*(.*)");

  private final List<Step> steps = new ArrayList<>();

  private TranscriptParser() {}

  /** Throws a {@link TranscriptException} that quotes the first line with a mistake. */
  static Transcript parse(SourceText text) {
    TranscriptParser parser = new TranscriptParser();
    List<String> lines = text.text().lines().toList();
    Transcript transcript = new Transcript(text.name(), lines, parser.steps);
    for (int number = 0; number < lines.size(); number++) {
      try {
        parser.parseLine(lines.get(number), number);
      } catch (TranscriptException mistake) {
        throw mistake.at(transcript.quote(number));
      }
    }
    if (parser.steps.isEmpty()) {
      throw new TranscriptException("it has no steps, such as 'alice> look'");
    }
    return transcript;
  }

  private void parseLine(String line, int number) {
    Matcher typedNext = TYPED_NEXT.matcher(line);
    Matcher ofAPlayer = OF_A_PLAYER.matcher(line);
    Matcher directive = DIRECTIVE.matcher(line.stripTrailing());
    if (typedNext.matches() && !line.isBlank() && isStillTyping()) {
      typeNext(typedNext.group(1), number);
    } else if (ofAPlayer.matches()) {
      parseLineOf(playerNamed(ofAPlayer.group(1)), ofAPlayer.group(2), ofAPlayer.group(3), number);
    } else if (directive.matches()) {
      parseDirective(directive, number);
    } else if (!line.isBlank() && !line.strip().startsWith("//")) {
      throw new TranscriptException(
          Character.isWhitespace(line.charAt(0))
              ? "only what a player goes on to type is indented, by two spaces, under her 'name>'"
              : "a line starts with 'name>' to type, 'name:' to expect, '!' or '//'");
    }
  }

  private boolean isStillTyping() {
    return !steps.isEmpty() && last().action() == Directive.TYPE && last().seen().isEmpty();
  }

  private void typeNext(String text, int number) {
    Step step = steps.remove(steps.size() - 1);
    step.arguments().add(text);
    steps.add(
        new Step(step.line(), number, step.action(), step.arguments(), step.quiet(), step.seen()));
  }

  private void parseLineOf(String player, String mark, String text, int number) {
    switch (mark) {
      case ">", ">>" -> add(number, Directive.TYPE, List.of(player, text), mark.equals(">>"));
      case "|" -> expect(new Seen(number, player, true, text::equals));
      case "~" -> expect(new Seen(number, player, false, regex(text.strip())));
      default -> expect(new Seen(number, player, false, text.strip()::equals));
    }
  }

  private void parseDirective(Matcher parts, int number) {
    Directive action = Directive.named(parts.group(2));
    List<String> words = new ArrayList<>();
    if (!parts.group(3).isEmpty()) {
      words.addAll(List.of(parts.group(3).split("(?U)\\s+")));
    }
    action.requireArgumentCount(words.size());
    if (action.startsWithPlayer() || action.startsWithVisitor()) {
      words.set(0, playerNamed(words.get(0)));
    } else if (action == Directive.WORLDS) {
      words.replaceAll(Arguments::worldName);
    }
    add(number, action, words, parts.group(1) != null);
  }

  private void add(int number, Directive action, List<String> arguments, boolean quiet) {
    steps.add(
        new Step(number, number, action, new ArrayList<>(arguments), quiet, new ArrayList<>()));
  }

  private void expect(Seen seen) {
    if (steps.isEmpty()) {
      throw new TranscriptException("nothing has happened yet for anyone to see");
    } else if (last().quiet()) {
      throw new TranscriptException(
          "the step before is setup ('>>' or 'quietly'), whose output is not compared");
    }
    last().seen().add(seen);
  }

  private Step last() {
    return steps.get(steps.size() - 1);
  }

  private static String playerNamed(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static Predicate<String> regex(String text) {
    try {
      return Pattern.compile(text).asMatchPredicate();
    } catch (PatternSyntaxException wrong) {
      throw new TranscriptException("that is no regular expression: " + wrong.getDescription());
    }
  }
}
