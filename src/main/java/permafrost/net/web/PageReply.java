package permafrost.net.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;

/** The answer to a {@link PageRequest}. Its body is UTF-8. */
@SuppressWarnings("ArrayRecordComponent") // The body is never changed or compared.
public record PageReply(
    HttpResponseStatus status, String mediaType, Map<String, String> headers, byte[] body) {

  /** A sentence from the server itself. */
  public static PageReply text(HttpResponseStatus status, String sentence) {
    return new PageReply(status, "text/plain", Map.of(), (sentence + "\n").getBytes(UTF_8));
  }

  /** A refusal that a client should take as "try again soon". */
  public static PageReply tryLater(HttpResponseStatus status, String sentence) {
    byte[] body = text(status, sentence).body();
    return new PageReply(status, "text/plain", Map.of("retry-after", "1"), body);
  }
}
