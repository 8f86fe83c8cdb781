package permafrost.cli;

/** Ends a command with one sentence for the user, and exit code 1. */
final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  CommandFailure(String sentence) {
    super(sentence);
  }
}
