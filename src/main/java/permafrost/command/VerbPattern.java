package permafrost.command;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.Command;
import permafrost.world.Verb;

/** The words and prepositions of a verb, ready for matching. */
public final class VerbPattern {
  /** A name such as {@code inv*entory}: any start of the whole that is long enough matches. */
  private record Name(String whole, int shortest) {}

  private final Verb verb;
  private final List<Name> names;
  private final List<List<String>> prepositions;
  private final int prepositionWords;

  VerbPattern(Verb verb) {
    this.verb = verb;
    this.names = namesOf(verb.names());
    // Longest first, so that "on top of" is not taken for "on".
    this.prepositions =
        split(verb.prepositions(), " ").stream()
            .map(phrase -> split(phrase, "_"))
            .filter(phrase -> !phrase.isEmpty())
            .sorted(Comparator.comparingInt(phrase -> -phrase.size()))
            .toList();
    this.prepositionWords = prepositions.stream().mapToInt(List::size).sum();
  }

  /** Whether a word matches one of these space-separated names. */
  public static boolean matches(String names, String word) {
    return matches(namesOf(names), Strings.fold(word));
  }

  Verb verb() {
    return verb;
  }

  boolean matches(String foldedWord) {
    return matches(names, foldedWord);
  }

  int nameCount() {
    return names.size();
  }

  /** What {@link #readings} costs at worst, when it tries each preposition at each word. */
  long ticksToParse(Line line) {
    return line.length() / Ticks.CHARACTERS_PER_TICK + line.wordCount() * (1L + prepositionWords);
  }

  boolean hasPreposition() {
    return !prepositions.isEmpty();
  }

  /** The ways that this verb could divide a line: none if its preposition is missing. */
  List<Command> readings(Line line) {
    return hasPreposition() ? line.around(prepositions) : List.of(line.whole());
  }

  private static boolean matches(List<Name> names, String foldedWord) {
    for (Name name : names) {
      if (foldedWord.length() >= name.shortest && name.whole.startsWith(foldedWord)) {
        return true;
      }
    }
    return false;
  }

  private static List<Name> namesOf(String patterns) {
    List<Name> names = new ArrayList<>();
    for (String pattern : split(Strings.fold(patterns), " ")) {
      int star = pattern.indexOf('*');
      String whole = pattern.replace("*", "");
      names.add(new Name(whole, Math.max(1, star < 0 ? whole.length() : star)));
    }
    return names;
  }

  private static List<String> split(String text, String separator) {
    return Arrays.stream(text.split(separator)).filter(part -> !part.isEmpty()).toList();
  }
}
