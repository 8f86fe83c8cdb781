package permafrost.source;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import permafrost.value.Type;
import permafrost.world.Variable;

/**
 * The {@link Merge} of a pushed declaration. Each variable counts as two parts, its declaration and
 * its value, so that a new comment or type does not conflict with what play has stored there.
 */
final class PushMerge {
  /** Follows a variable's name to name its value. */
  private static final String VALUE = " =";

  private final Fingerprints base;
  private final Definition live;
  private final Definition text;
  private final Definition splitText;
  private final Set<String> conflicts = new LinkedHashSet<>();
  private Definition merged;

  /**
   * @param base has several versions of a part where git has merged two clones' bases
   * @param isPlayState tells the variables whose values may go when the text removes them
   */
  PushMerge(
      Fingerprints base,
      Definition live,
      Definition text,
      boolean textWins,
      Predicate<Part.Field> isPlayState) {
    this.base = base;
    this.live = live;
    this.text = text;
    splitText = split(text);
    Definition splitLive = split(live);
    var versions = new Merge.Base(base, Fingerprints.NONE, /* removesLostParts= */ true);
    Merge merge = new Merge(versions, splitLive, splitText, textWins, key -> false);
    merged = merge.result();
    conflicts.addAll(merge.conflicts());
    settleRivalVersions(splitLive, textWins);
    merged = join(isPlayState);
  }

  /** The base that a text has once all of it is in the world. */
  static String fingerprintsOf(Definition text) {
    return Fingerprints.of(split(text));
  }

  private static Definition split(Definition whole) {
    List<Part> parts = new ArrayList<>();
    for (Part part : whole.parts()) {
      if (part instanceof Part.Field field) {
        Variable value = new Variable(field.variable().key() + VALUE, Type.ANY, false);
        parts.add(field.withoutValue());
        parts.add(new Part.Field(value, field.value(), ""));
      } else {
        parts.add(part);
      }
    }
    return new Definition(parts);
  }

  /** If the text has one of the base's versions and the world another, either may be the newer. */
  private void settleRivalVersions(Definition splitLive, boolean textWins) {
    List<Part> winners = new ArrayList<>();
    splitText
        .byKey()
        .forEach(
            (key, theirs) -> {
              Part ours = splitLive.get(key);
              if (ours == null
                  || ours.equals(theirs)
                  || !base.has(key, ours)
                  || !base.has(key, theirs)) {
                return;
              }
              if (textWins) {
                winners.add(theirs);
              } else {
                conflicts.add(key);
              }
            });
    merged = merged.with(winners);
  }

  private Definition join(Predicate<Part.Field> isPlayState) {
    List<Part> parts = new ArrayList<>();
    for (Part part : merged.parts()) {
      String key = wholeKey(part.key());
      if (!(part instanceof Part.Field half)) {
        parts.add(part);
      } else if (key.equals(half.key())) {
        parts.add(half.withValueOf(text.get(key)).withValueOf(merged.get(key + VALUE)));
      } else if (merged.get(key) == null) {
        // One side removed the variable, and the other changed its value.
        var field = (Part.Field) Objects.requireNonNullElse(text.get(key), live.get(key));
        if (text.get(key) == null && isPlayState.test(field)) {
          conflicts.remove(half.key());
        } else {
          parts.add(field);
        }
      }
    }
    return new Definition(parts);
  }

  private static String wholeKey(String key) {
    boolean isValue = key.startsWith(Part.Field.keyOf("")) && key.endsWith(VALUE);
    return isValue ? key.substring(0, key.length() - VALUE.length()) : key;
  }

  Definition result() {
    return merged;
  }

  /** The keys of the parts that stay as the world has them, though the text changed them. */
  Set<String> conflicts() {
    return conflicts.stream()
        .map(PushMerge::wholeKey)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The next base, in which what was in conflict is as before. */
  String nextFingerprints() {
    Set<String> kept = new LinkedHashSet<>(conflicts);
    kept.addAll(conflicts());
    return base.updatedTo(splitText, kept);
  }
}
