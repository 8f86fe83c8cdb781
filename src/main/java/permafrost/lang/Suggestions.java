package permafrost.lang;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt word was probably meant to be. */
public final class Suggestions {
  /** Comparing takes quadratic time, and nobody misspells a longer name by hand. */
  private static final int MAX_LENGTH = 64;

  private Suggestions() {}

  /** The candidate nearest to the word, ignoring case, or null if none is plausibly meant. */
  public static @Nullable String closest(String word, Iterable<String> candidates) {
    if (word.length() > MAX_LENGTH) {
      return null;
    }
    String typed = word.toLowerCase(Locale.ROOT);
    String best = null;
    int allowed = Math.min(3, (typed.length() + 1) / 3);
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - typed.length()) <= allowed) {
        int distance = distance(typed, candidate.toLowerCase(Locale.ROOT));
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
    String closest = closest(word, candidates);
    return closest == null ? null : "did you mean '" + closest + "'?";
  }

  /** Counts insertions, deletions, replacements, and swaps of two neighbours. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        boolean swapped =
            i > 1
                && j > 1
                && a.charAt(i - 1) == b.charAt(j - 2)
                && a.charAt(i - 2) == b.charAt(j - 1);
        if (swapped) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
