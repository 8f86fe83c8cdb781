package permafrost.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SuggestionsTest {
  @Property(seed = "1", tries = 3000)
  void aCandidateIsOfferedIfThePlainDistanceIsSmallEnough(@ForAll long seed) {
    Random random = new Random(seed);
    String word = word(random);
    String candidate = word(random);
    int distance = plainDistance(word, candidate);
    boolean isNear = distance <= Math.min(3, (word.length() + 1) / 3);

    assertThat(Suggestions.distance(word, candidate)).isEqualTo(distance);
    assertThat(Suggestions.closest(word, List.of(candidate))).isEqualTo(isNear ? candidate : null);
  }

  /** Of two letters, so that many pairs are near. */
  private static String word(Random random) {
    StringBuilder word = new StringBuilder();
    random.ints(random.nextInt(13), 'a', 'c').forEach(word::appendCodePoint);
    return word.toString();
  }

  /** By the whole table. */
  private static int plainDistance(String a, String b) {
    int[][] table = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        table[i][j] = i == 0 || j == 0 ? i + j : cell(table, a, b, i, j);
      }
    }
    return table[a.length()][b.length()];
  }

  private static int cell(int[][] table, String a, String b, int i, int j) {
    int replaced = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
    int best = Math.min(replaced, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
    boolean isSwap =
        i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1);
    return isSwap ? Math.min(best, table[i - 2][j - 2] + 1) : best;
  }
}
