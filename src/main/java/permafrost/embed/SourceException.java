package permafrost.embed;

import permafrost.lang.Diagnostics;

/**
 * Source has mistakes, and none of it was used. The message shows each with its line and column.
 */
public final class SourceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private SourceException(String report) {
    super(report);
  }

  static void throwIfWrong(Diagnostics diagnostics) {
    if (diagnostics.hasErrors()) {
      throw new SourceException(String.join("\n", diagnostics.render()));
    }
  }
}
