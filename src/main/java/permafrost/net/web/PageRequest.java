package permafrost.net.web;

import io.netty.handler.codec.http.HttpRequest;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import permafrost.account.AddressRange;

/**
 * A whole request for a page that the world serves, or of a pull or a push.
 *
 * @param reply any thread may complete it; it is done early if the visitor leaves or time runs out
 */
@SuppressWarnings("ArrayRecordComponent") // The body is never changed or compared.
public record PageRequest(
    InetAddress visitor, HttpRequest head, byte[] body, CompletableFuture<PageReply> reply) {
  /** How the path of a page starts. */
  public static final String PREFIX = "/site/";

  /** How the path of a pull or a push starts. */
  public static final String FILES_PREFIX = "/files/";

  static boolean isFor(String uri) {
    return uri.startsWith(PREFIX) || uri.startsWith(FILES_PREFIX);
  }

  /** The addresses that share their limits with the visitor's. */
  public AddressRange site() {
    return AddressRange.siteOf(visitor);
  }
}
