package permafrost.vm;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import permafrost.value.Ticks;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The calls and ticks of each method, counted only while a programmer who answers for it has asked.
 * Call sites are then given a counting wrapper in place of its code, so other code pays nothing.
 */
public final class MethodProfile {
  private static final int MAX_METHODS = 4096;

  /** A method or state, by name, so that the counts keep no replaced code alive. */
  public record Method(
      WorldObject definer, Routine.Form form, String name, WorldObject maintainer) {}

  /** What one method has used. Its ticks include those of uncounted code that it called. */
  public static final class Usage {
    private long calls;
    private long ticks;

    public long calls() {
      return calls;
    }

    public long ticks() {
      return ticks;
    }
  }

  private final World world;
  private final Map<Method, Usage> usages = new HashMap<>();

  /** The programmers who have asked, and until when. */
  private final Map<WorldObject, Long> deadlines = new HashMap<>();

  MethodProfile(World world) {
    this.world = world;
  }

  /** Counts a programmer's code anew, until a time of {@link Slice#now}. */
  public void start(WorldObject programmer, long deadline) {
    usages.keySet().removeIf(method -> programmer.covers(method.maintainer()));
    deadlines.put(programmer, deadline);
    world.caches().emptyAll();
  }

  public void stop(WorldObject programmer) {
    if (deadlines.remove(programmer) != null) {
      world.caches().emptyAll();
    }
  }

  /** Until when a programmer's code is counted, or 0 if it is not. */
  public long deadlineOf(WorldObject programmer, long now) {
    dropExpired(now);
    return deadlines.getOrDefault(programmer, 0L);
  }

  /** The methods that a programmer answers for which have used the most ticks, greatest first. */
  public List<Map.Entry<Method, Usage>> top(WorldObject programmer, int count) {
    return byTicks()
        .filter(each -> programmer.covers(each.getKey().maintainer()))
        .limit(count)
        .toList();
  }

  private Stream<Map.Entry<Method, Usage>> byTicks() {
    Comparator<Map.Entry<Method, Usage>> greatestFirst =
        Comparator.comparingLong(each -> -each.getValue().ticks);
    return usages.entrySet().stream()
        .sorted(greatestFirst.thenComparing(each -> each.getKey().name()));
  }

  /** The code itself or, if its routine is being counted, a wrapper. */
  Code counting(Code code, Routine routine, boolean isResuming) {
    return deadlines.isEmpty() ? code : countingIfAsked(code, routine, isResuming);
  }

  private Code countingIfAsked(Code code, Routine routine, boolean isResuming) {
    WorldObject maintainer = routine.maintainer();
    world.charge(deadlines.size());
    if (deadlines.keySet().stream().noneMatch(programmer -> programmer.covers(maintainer))) {
      return code;
    }
    Method method = new Method(routine.definer(), routine.form(), routine.name(), maintainer);
    return new Counter(code, method, isResuming);
  }

  private boolean dropExpired(long now) {
    boolean hasDropped = deadlines.values().removeIf(deadline -> deadline <= now);
    if (hasDropped) {
      world.caches().emptyAll();
    }
    return hasDropped;
  }

  private Usage usageOf(Method method) {
    if (usages.size() >= MAX_METHODS && !usages.containsKey(method)) {
      byTicks().skip(MAX_METHODS / 2).map(Map.Entry::getKey).toList().forEach(usages::remove);
    }
    return usages.computeIfAbsent(method, unseen -> new Usage());
  }

  private final class Counter extends Code {
    private final Code code;
    private final Method method;
    private final boolean isResuming;

    Counter(Code code, Method method, boolean isResuming) {
      this.code = code;
      this.method = method;
      this.isResuming = isResuming;
    }

    @Override
    public Object call(
        Slice slice,
        WorldObject self,
        Object args,
        WorldObject caller,
        WorldObject callerAuthority,
        int depth) {
      boolean isFirstInSlice = slice.profiledTicks == 0;
      if (isFirstInSlice && dropExpired(slice.now())) {
        return code.call(slice, self, args, caller, callerAuthority, depth);
      }
      slice.charge(Ticks.PROFILE_CALL);
      slice.profiledTicks += Ticks.PROFILE_CALL;
      long uncountedBefore = slice.ticksSpent() - slice.profiledTicks;
      try {
        return code.call(slice, self, args, caller, callerAuthority, depth);
      } finally {
        long own = slice.ticksSpent() - slice.profiledTicks - uncountedBefore;
        slice.profiledTicks += own;
        Usage usage = usageOf(method);
        usage.ticks += own;
        usage.calls += isResuming ? 0 : 1;
      }
    }
  }
}
