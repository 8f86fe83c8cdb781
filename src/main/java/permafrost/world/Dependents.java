package permafrost.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts of what inherits from one object and of what it owns. Derived, so never stored. */
final class Dependents {
  int children;

  /** Stays true, since a kind may cache facts about an ancestor after its objects are gone. */
  boolean hasBeenParent;

  /** The kind of a plain clone. */
  @Nullable Kind cloneKind;

  /** The kinds without members that have this object as the first of several parents. */
  final Map<List<WorldObject>, Kind> mixedKinds = new HashMap<>();

  long objects;
  long bytes;
  long tasks;

  /** Whether anything still counts against this object as an owner. */
  boolean ownsAnything() {
    return objects > 0 || tasks > 0;
  }
}
