package permafrost.source;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The three-way merge of one object, part by part. What the file has changed since the base is
 * taken, what the world has changed is kept, and where both differ from it there is a conflict.
 */
public final class Merge {
  /**
   * What a file is compared with.
   *
   * @param stamp the file as it was last seen
   * @param alsoUntouched other versions that do not count as edits made in the world
   * @param isComplete whether a part that the file has lost since is to be removed
   */
  public record Base(Stamp stamp, Stamp alsoUntouched, boolean isComplete) {
    public static final Base NONE = new Base(Stamp.NONE, Stamp.NONE, false);
  }

  private final Base base;
  private final Definition file;
  private final Map<String, Part> merged;
  private final Set<String> conflicts = new LinkedHashSet<>();
  private boolean keptEdits;

  public Merge(Base base, Definition live, Definition file, boolean fileWins) {
    this.base = base;
    this.file = file;
    merged = new LinkedHashMap<>(live.byKey());
    Set<String> keys = new LinkedHashSet<>(merged.keySet());
    keys.addAll(file.byKey().keySet());
    for (String key : keys) {
      Part ours = live.get(key);
      Part theirs = file.get(key);
      if (Objects.equals(ours, theirs)) {
        continue;
      }
      if (!fileChanged(key, theirs)) {
        keptEdits = true;
      } else if (fileWins || isUntouched(key, ours)) {
        merged.compute(key, (same, old) -> theirs);
      } else {
        conflicts.add(key);
      }
    }
  }

  private boolean fileChanged(String key, @Nullable Part theirs) {
    return theirs == null
        ? base.isComplete() && base.stamp().hasKey(key)
        : !base.stamp().has(key, theirs);
  }

  private boolean isUntouched(String key, @Nullable Part ours) {
    return ours == null
        ? !base.stamp().hasKey(key)
        : base.stamp().has(key, ours) || base.alsoUntouched().has(key, ours);
  }

  /** The object as it is to be, in the world's order unless the file's has changed. */
  public Definition result() {
    Definition result = new Definition(merged.values());
    if (base.stamp().has(Stamp.order(file))) {
      return result;
    }
    Map<String, Part> parts = result.byKey();
    Iterator<String> inFileOrder =
        file.byKey().keySet().stream().filter(parts::containsKey).toList().iterator();
    List<Part> ordered = new ArrayList<>();
    parts.forEach(
        (key, part) -> ordered.add(file.get(key) == null ? part : parts.get(inFileOrder.next())));
    return new Definition(ordered);
  }

  /** The keys of the parts that both sides have changed. */
  public Set<String> conflicts() {
    return conflicts;
  }

  /** Whether the world has changes of its own, which the file lacks. */
  public boolean keptEdits() {
    return keptEdits;
  }

  /** The stamp for the next merge: the file's, but a conflict stays one until it is settled. */
  public String nextStamp() {
    StringBuilder text = new StringBuilder();
    file.byKey()
        .forEach(
            (key, part) ->
                text.append(conflicts.contains(key) ? "" : Stamp.fingerprint(key, part)));
    conflicts.forEach(key -> base.stamp().fingerprints(key).forEach(text::append));
    return text.append(Stamp.fingerprint(Stamp.order(file))).toString();
  }
}
