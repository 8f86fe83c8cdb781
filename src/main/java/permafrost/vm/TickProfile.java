package permafrost.vm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.world.WorldObject;

/**
 * Which objects have used the time. It takes a sample each thousand ticks, which keeps it cheap
 * however many objects run, and halves the counts now and then, so that it shows the recent past.
 */
public final class TickProfile {
  private static final int TICKS_PER_SAMPLE = 1024;
  private static final int MAX_OBJECTS = 2048;

  private final Map<WorldObject, Count> ticksByObject = new HashMap<>();
  private long unsampled;

  private static final class Count {
    long ticks;
  }

  void add(WorldObject object, long ticks) {
    unsampled += ticks;
    if (unsampled >= TICKS_PER_SAMPLE) {
      sample(object);
    }
  }

  private void sample(WorldObject object) {
    long sampled = unsampled - unsampled % TICKS_PER_SAMPLE;
    unsampled -= sampled;
    ticksByObject.computeIfAbsent(object, key -> new Count()).ticks += sampled;
    while (ticksByObject.size() > MAX_OBJECTS) {
      ticksByObject.values().forEach(count -> count.ticks /= 2);
      ticksByObject.values().removeIf(count -> count.ticks < TICKS_PER_SAMPLE);
    }
  }

  /** The existing objects that have used the most ticks, greatest first. */
  public List<Map.Entry<WorldObject, Long>> top(int count) {
    return ticksByObject.entrySet().stream()
        .filter(entry -> entry.getKey().exists())
        .map(entry -> Map.entry(entry.getKey(), entry.getValue().ticks))
        .sorted(Map.Entry.<WorldObject, Long>comparingByValue().reversed())
        .limit(count)
        .toList();
  }
}
