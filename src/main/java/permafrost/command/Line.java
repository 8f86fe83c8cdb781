package permafrost.command;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import permafrost.value.Strings;
import permafrost.value.Typography;
import permafrost.value.Values;
import permafrost.vm.Command;

/**
 * A typed line, split into words. Double quotes group words, and {@code \"} is a plain quote. A
 * phone's quotes and blanks count as a keyboard's, but stay as typed in the parts, which may be
 * shown.
 */
public final class Line {
  private static final Map<Character, String> SHORT_FORMS =
      Map.of('"', "say", ':', "emote", ';', "eval", '\'', "'");

  /** No name holds this many prepositions. */
  private static final int MAX_READINGS = 8;

  /** A word, and where it stands in the raw text, quotes included. */
  private record Word(String text, int start, int end, boolean isQuoted) {}

  private final String raw;
  private final String straight;
  private final List<Word> words = new ArrayList<>();

  private Line(String text) {
    // Code can perform a command with a line break in it, which nobody could type.
    this.raw = text.replace('\n', ' ');
    this.straight = Typography.straighten(raw);
    int position = skipBlanks(0);
    while (position < raw.length()) {
      position = skipBlanks(readWord(position));
    }
  }

  /** Splits a command, in which a first character may stand for a verb. */
  public static Line ofCommand(String typed) {
    String start = Typography.straighten(typed).stripLeading();
    String line = typed.substring(typed.length() - start.length());
    String verb = line.isEmpty() ? null : SHORT_FORMS.get(start.charAt(0));
    return new Line(verb == null ? line : verb + " " + line.substring(1));
  }

  public static Line ofText(String text) {
    return new Line(text);
  }

  public boolean isEmpty() {
    return words.isEmpty();
  }

  int wordCount() {
    return words.size();
  }

  int length() {
    return raw.length();
  }

  /** The first word, folded. */
  String verb() {
    return Strings.fold(Typography.straighten(words.get(0).text));
  }

  /** The words as COOL values. */
  public Object[] words() {
    Object[] values = new Object[words.size()];
    Arrays.setAll(values, index -> Strings.of(words.get(index).text));
    return values;
  }

  /** The parts of the line for a verb with no preposition. */
  Command whole() {
    return new Command(words.get(0).text, rest(), objectBetween(1, words.size()), "", "");
  }

  /** The parts around each place where one of these prepositions stands, from the left. */
  List<Command> around(List<List<String>> prepositions) {
    List<Command> readings = new ArrayList<>();
    int first = 1;
    while (first < words.size() && readings.size() < MAX_READINGS) {
      int after = afterPreposition(first, prepositions);
      if (after > first) {
        String dobj = objectBetween(1, first);
        String iobj = objectBetween(after, words.size());
        readings.add(new Command(words.get(0).text, rest(), dobj, rawBetween(first, after), iobj));
      }
      first = Math.max(after, first + 1);
    }
    return readings;
  }

  /** The word after a preposition that starts at {@code first}, or {@code first} if none does. */
  private int afterPreposition(int first, List<List<String>> prepositions) {
    for (List<String> preposition : prepositions) {
      if (hasAt(first, preposition)) {
        return first + preposition.size();
      }
    }
    return first;
  }

  private boolean hasAt(int first, List<String> phrase) {
    if (first + phrase.size() > words.size()) {
      return false;
    }
    for (int i = 0; i < phrase.size(); i++) {
      Word word = words.get(first + i);
      if (word.isQuoted || !Values.equal(word.text, phrase.get(i))) {
        return false;
      }
    }
    return true;
  }

  private String rest() {
    return rawBetween(1, words.size());
  }

  /** The raw text of some words, but without the quotes if they are one quoted phrase. */
  private String objectBetween(int from, int to) {
    boolean isPhrase = to - from == 1 && straight.charAt(words.get(from).start) == '"';
    return isPhrase ? words.get(from).text : rawBetween(from, to);
  }

  private String rawBetween(int from, int to) {
    return from < to ? raw.substring(words.get(from).start, words.get(to - 1).end) : "";
  }

  private int skipBlanks(int from) {
    int position = from;
    while (position < raw.length() && isBlank(straight.charAt(position))) {
      position++;
    }
    return position;
  }

  /** Adds the word that starts here, and gives its end. */
  private int readWord(int start) {
    int end = start;
    while (end < raw.length() && !isBlank(straight.charAt(end))) {
      if (straight.charAt(end++) == '"') {
        return readWordWithQuotes(start);
      }
    }
    words.add(new Word(raw.substring(start, end), start, end, /* isQuoted= */ false));
    return end;
  }

  private int readWordWithQuotes(int start) {
    StringBuilder text = new StringBuilder();
    boolean inQuotes = false;
    boolean isQuoted = false;
    int end = start;
    while (end < raw.length() && (inQuotes || !isBlank(straight.charAt(end)))) {
      char next = straight.charAt(end++);
      if (next == '"') {
        inQuotes = !inQuotes;
        isQuoted = true;
      } else if (next == '\\' && straight.startsWith("\"", end)) {
        text.append(raw.charAt(end++));
      } else {
        text.append(raw.charAt(end - 1));
      }
    }
    words.add(new Word(text.toString(), start, end, isQuoted));
    return end;
  }

  private static boolean isBlank(char character) {
    return character == ' ' || character == '\t';
  }
}
