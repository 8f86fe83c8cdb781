package permafrost.vm.compiler;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Identifier;
import permafrost.lang.Span;
import permafrost.lang.Suggestions;

/** Reports the mistakes that only show once names are resolved. */
final class SemanticErrors {
  /** Looking for a near name takes a pass over all of them, so it is done for only so many. */
  private static final int MAX_SUGGESTIONS = 20;

  private final Diagnostics diagnostics;
  private final CoolCompiler.Origin origin;
  private final LongConsumer meter;
  private final Set<String> reportedNames = new HashSet<>();

  SemanticErrors(Diagnostics diagnostics, CoolCompiler.Origin origin, LongConsumer meter) {
    this.meter = meter;
    this.diagnostics = diagnostics;
    this.origin = origin;
  }

  void error(Span span, String message, @Nullable String hint) {
    diagnostics.error(span, message, hint);
  }

  /** Warns the author of new code of what is allowed, but seldom meant. */
  void warnIfNew(Span span, String message, String hint) {
    if (origin == CoolCompiler.Origin.ENTERED) {
      diagnostics.warning(span, message, hint);
    }
  }

  /**
   * Reports what a change to the world can make wrong, such as the name of a variable. It is an
   * error in code that is being entered, and only a warning in stored code, which must load again.
   */
  void errorIfNew(Span span, String message, @Nullable String hint) {
    if (origin == CoolCompiler.Origin.ENTERED) {
      diagnostics.error(span, message, hint);
    } else {
      diagnostics.warning(span, message, hint);
    }
  }

  /** Keeps {@link #unknown} from reporting a name that another error has explained. */
  void explained(Identifier name, String what) {
    reportedNames.add(what + " " + name.key());
  }

  /** Reports a name that means nothing, at its first use in the routine. */
  void unknown(Identifier name, String what, Supplier<List<String>> known, @Nullable String hint) {
    if (!reportedNames.add(what + " " + name.key())) {
      return;
    }
    String near = suggestion(name, known);
    errorIfNew(
        name.span(), "no " + what + " named '" + name.text() + "'", near == null ? hint : near);
  }

  /** A hint that names what may have been meant, if there is any. */
  @Nullable String suggestion(Identifier name, Supplier<? extends Iterable<String>> known) {
    return diagnostics.all().size() < MAX_SUGGESTIONS
        ? Suggestions.hint(name.text(), known.get(), meter)
        : null;
  }
}
