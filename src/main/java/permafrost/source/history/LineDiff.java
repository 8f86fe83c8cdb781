package permafrost.source.history;

import java.util.ArrayList;
import java.util.List;
import permafrost.vm.Slice;

/** Compares two texts by lines, through their longest common subsequence. */
final class LineDiff {
  /** Past this, the changed stretch is shown as replaced whole, which is true if not minimal. */
  private static final long MAX_CELLS = 1_000_000;

  private LineDiff() {}

  /** Every line of both, marked "- " if it went, "+ " if it came, or else with two spaces. */
  static List<String> of(Slice slice, String before, String after) {
    slice.charge((before.length() + after.length()) / 2);
    slice.charge(10 * (before.lines().count() + after.lines().count()));
    List<String> old = before.lines().toList();
    List<String> young = after.lines().toList();
    int shorter = Math.min(old.size(), young.size());
    int head = 0;
    while (head < shorter && old.get(head).equals(young.get(head))) {
      head++;
    }
    int tail = 0;
    while (tail < shorter - head
        && old.get(old.size() - 1 - tail).equals(young.get(young.size() - 1 - tail))) {
      tail++;
    }
    List<String> lines = new ArrayList<>();
    mark("  ", old.subList(0, head), lines);
    compare(
        slice,
        old.subList(head, old.size() - tail),
        young.subList(head, young.size() - tail),
        lines);
    mark("  ", old.subList(old.size() - tail, old.size()), lines);
    return lines;
  }

  private static void compare(
      Slice slice, List<String> old, List<String> young, List<String> lines) {
    int i = 0;
    int j = 0;
    long cells = (long) old.size() * young.size();
    if (cells <= MAX_CELLS) {
      slice.charge(cells);
      int[][] common = commonLengths(old, young);
      while (i < old.size() && j < young.size()) {
        if (old.get(i).equals(young.get(j))) {
          lines.add("  " + old.get(i++));
          j++;
        } else if (common[i + 1][j] >= common[i][j + 1]) {
          lines.add("- " + old.get(i++));
        } else {
          lines.add("+ " + young.get(j++));
        }
      }
    }
    mark("- ", old.subList(i, old.size()), lines);
    mark("+ ", young.subList(j, young.size()), lines);
  }

  /** How many lines the two have in common, from each pair of places to their ends. */
  private static int[][] commonLengths(List<String> old, List<String> young) {
    int[][] common = new int[old.size() + 1][young.size() + 1];
    for (int i = old.size() - 1; i >= 0; i--) {
      for (int j = young.size() - 1; j >= 0; j--) {
        common[i][j] =
            old.get(i).equals(young.get(j))
                ? common[i + 1][j + 1] + 1
                : Math.max(common[i + 1][j], common[i][j + 1]);
      }
    }
    return common;
  }

  private static void mark(String mark, List<String> some, List<String> lines) {
    some.forEach(line -> lines.add(mark + line));
  }
}
