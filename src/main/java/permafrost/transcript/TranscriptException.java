package permafrost.transcript;

/** A transcript cannot be read or played on. The message is for its author. */
public final class TranscriptException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TranscriptException(String message) {
    super(message);
  }
}
