package permafrost.server;

/** Why the server cannot start or go on, in a sentence for the admin. */
public final class ServerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ServerException(String sentence) {
    super(sentence);
  }
}
