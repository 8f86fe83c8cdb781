package permafrost.source.sync;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Span;
import permafrost.source.Fingerprints;
import permafrost.source.SyncBase;

/**
 * One {@code object ... endobject} in a working copy, with the comments that belong to it.
 *
 * @param key as {@link SyncBase#keyOf} gives it
 * @param span where the text stands in its file
 */
record Declaration(String key, String text, Span span, List<SyncBase> bases) {
  static String digestOf(String text) {
    return Fingerprints.digest(text.strip());
  }

  /** The bases, with a digest of the text only if that still fits. */
  Stream<SyncBase> basesToSend() {
    return uneditedBase() != null
        ? bases.stream()
        : bases.stream().map(base -> base.forText("", /* isPulled= */ false));
  }

  /** The base, if the text is just as it last went either way. */
  @Nullable SyncBase uneditedBase() {
    boolean isUnedited = bases.size() == 1 && bases.get(0).textDigest().equals(digestOf(text));
    return isUnedited ? bases.get(0) : null;
  }
}
