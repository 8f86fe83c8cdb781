package permafrost.transcript;

/** A transcript cannot be read or played on. The message is for its author. */
final class TranscriptException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String place;

  TranscriptException(String mistake) {
    this("", mistake);
  }

  private TranscriptException(String place, String mistake) {
    super(mistake);
    this.place = place;
  }

  /** The same mistake, with the {@linkplain Transcript#quote line} that it is in. */
  TranscriptException at(String quotedLine) {
    return new TranscriptException(quotedLine, String.valueOf(getMessage()));
  }

  /** Whole lines that say where and what. */
  String describe(String transcript) {
    return (place.isEmpty() ? transcript + ":" : place) + "\n  error: " + getMessage() + "\n";
  }
}
