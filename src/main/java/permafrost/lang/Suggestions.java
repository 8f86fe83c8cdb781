package permafrost.lang;

import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import permafrost.value.Strings;
import permafrost.value.Ticks;

/** Finds the name that a misspelt word was probably meant to be. */
public final class Suggestions {
  /** Nobody misspells a longer name by hand. */
  private static final int MAX_LENGTH = 64;

  private static final int MAX_SLIPS = 3;

  private Suggestions() {}

  /** The candidate nearest to the word, ignoring case, or null if none is plausibly meant. */
  public static @Nullable String closest(String word, Iterable<String> candidates) {
    return closest(word, candidates, ticks -> {});
  }

  /** The same among names that world code can choose. The meter is told what the search costs. */
  public static @Nullable String closest(
      String word, Iterable<String> candidates, LongConsumer meter) {
    if (word.length() > MAX_LENGTH) {
      return null;
    }
    String typed = Strings.fold(word);
    String best = null;
    int allowed = Math.min(MAX_SLIPS, (typed.length() + 1) / 3);
    for (String candidate : candidates) {
      boolean mayBeNear = Math.abs(candidate.length() - typed.length()) <= allowed;
      meter.accept(1 + (mayBeNear ? (long) Ticks.SUGGESTION_CHARACTER * candidate.length() : 0));
      if (mayBeNear) {
        int distance = distance(typed, Strings.fold(candidate), allowed);
        if (distance <= allowed) {
          best = candidate;
          allowed = distance - 1;
        }
      }
    }
    return best;
  }

  /** "did you mean 'sound'?", as the hint of a diagnostic, or null if there is nothing to offer. */
  public static @Nullable String hint(String word, Iterable<String> candidates) {
    return hint(word, candidates, ticks -> {});
  }

  public static @Nullable String hint(
      String word, Iterable<String> candidates, LongConsumer meter) {
    String closest = closest(word, candidates, meter);
    return closest == null ? null : "did you mean '" + closest + "'?";
  }

  /** Counts insertions, deletions, replacements, and swaps of two neighbours. */
  public static int distance(String first, String second) {
    return distance(first, second, Math.max(first.length(), second.length()));
  }

  /**
   * The distance if it is at most the limit, and else some greater number. Only cells within the
   * limit of the table's diagonal can matter, so the time is linear for a small one.
   */
  private static int distance(String first, String second, int limit) {
    int[] a = first.codePoints().toArray();
    int[] b = second.codePoints().toArray();
    int tooFar = limit + 1;
    if (Math.abs(a.length - b.length) > limit) {
      return tooFar;
    }
    int[] rowBeforeLast = new int[b.length + 1];
    int[] lastRow = IntStream.rangeClosed(0, b.length).toArray();
    int[] row = new int[b.length + 1];
    for (int i = 1; i <= a.length; i++) {
      int from = Math.max(1, i - limit);
      int to = Math.min(b.length, i + limit);
      row[from - 1] = from == 1 ? i : tooFar;
      for (int j = from; j <= to; j++) {
        int replaced = lastRow[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        int above = j < i + limit ? lastRow[j] : tooFar;
        row[j] = Math.min(replaced, Math.min(above, row[j - 1]) + 1);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          row[j] = Math.min(row[j], rowBeforeLast[j - 2] + 1);
        }
      }
      int[] spare = rowBeforeLast;
      rowBeforeLast = lastRow;
      lastRow = row;
      row = spare;
    }
    return lastRow[b.length];
  }
}
