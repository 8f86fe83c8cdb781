package permafrost.builtin;

import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_RANGE;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import permafrost.value.CoolError;
import permafrost.value.Literals;
import permafrost.vm.Slice;

/** Compiles the regular expressions of one world, and keeps those last used. */
public final class Patterns {
  static final int LONGEST = 1_000;
  static final int LARGEST_PROGRAM = 2_000;

  private static final int KEPT = 128;

  /**
   * Bounds the memory of the cache: a pattern keeps a few bytes for each tick that compiling took.
   */
  private static final long TICKS_KEPT = 1_000_000;

  private record Compiled(Pattern pattern, long cost) {}

  private final Map<String, Compiled> recent =
      new LinkedHashMap<>(KEPT, 0.75f, /* accessOrder= */ true);
  private long costKept;

  Pattern compile(Slice slice, String source) {
    Compiled compiled = recent.get(source);
    if (compiled == null) {
      long before = slice.ticksSpent();
      Pattern pattern = compileAnew(slice, source);
      // Matching keeps a place for each group in each instruction, and reuses it.
      long places = (long) pattern.programSize() * pattern.groupCount();
      compiled = new Compiled(pattern, slice.ticksSpent() - before + places);
      makeRoomFor(compiled);
      recent.put(source, compiled);
    }
    return compiled.pattern;
  }

  private void makeRoomFor(Compiled added) {
    costKept += added.cost;
    Iterator<Compiled> oldestFirst = recent.values().iterator();
    while (oldestFirst.hasNext() && (recent.size() >= KEPT || costKept > TICKS_KEPT)) {
      costKept -= oldestFirst.next().cost;
      oldestFirst.remove();
    }
  }

  private static Pattern compileAnew(Slice slice, String source) {
    if (source.length() > LONGEST) {
      throw new CoolError(E_QUOTA, "a pattern has at most " + LONGEST + " characters");
    }
    PatternCosts.chargeToCompile(slice, source);
    try {
      Pattern pattern = Pattern.compile(source);
      if (pattern.programSize() > LARGEST_PROGRAM) {
        throw PatternCosts.tooComplex();
      }
      return pattern;
    } catch (PatternSyntaxException e) {
      throw new CoolError(
          E_RANGE,
          "bad pattern: " + e.getDescription() + " at " + Literals.abbreviate(e.getPattern(), 40));
    }
  }
}
