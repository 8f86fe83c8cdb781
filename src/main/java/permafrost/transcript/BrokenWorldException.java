package permafrost.transcript;

import permafrost.source.Report;

/** The world under test cannot be made, so no test can be played. */
final class BrokenWorldException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BrokenWorldException(String sentence, Report report) {
    super(sentence + "\n" + String.join("\n", report.problems()));
  }
}
