package permafrost.source.files;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Span;
import permafrost.source.Part;
import permafrost.value.Literals;

/** Reports and counts the conflicts of one import. They are warnings, since the rest goes in. */
final class Conflicts {
  private static final int SHOWN_LENGTH = 60;

  private int count;

  int count() {
    return count;
  }

  /** Counts conflicts that were reported elsewhere. */
  void add(int more) {
    count += more;
  }

  /** A part that both sides have changed, where null stands for one that was removed. */
  void inPart(Incoming incoming, Span span, String key, @Nullable Part live, @Nullable Part file) {
    String message =
        "%s of %s was %s here and %s in the world"
            .formatted(key, incoming.name(), fate(file), fate(live));
    Object value = valueOf(live);
    String hint =
        value == null ? null : "the world has " + Literals.abbreviate(value, SHOWN_LENGTH);
    report(incoming.diagnostics(), span, message, hint);
  }

  void report(Diagnostics diagnostics, Span span, String message) {
    report(diagnostics, span, message, null);
  }

  private void report(Diagnostics diagnostics, Span span, String message, @Nullable String hint) {
    count++;
    diagnostics.warning(span, "conflict: " + message, hint);
  }

  private static String fate(@Nullable Part part) {
    return part == null ? "removed" : "changed";
  }

  private static @Nullable Object valueOf(@Nullable Part part) {
    if (part instanceof Part.Field field) {
      return field.value();
    }
    return part instanceof Part.Fact fact ? fact.value() : null;
  }
}
