package permafrost.net.web;

import io.netty.handler.codec.http.HttpRequest;
import java.util.concurrent.CompletableFuture;
import permafrost.account.AddressRange;

/**
 * A whole request for a page that the world serves.
 *
 * @param site the addresses that share their limits with the visitor's
 * @param reply any thread may complete it; it is done early if the visitor leaves or time runs out
 */
@SuppressWarnings("ArrayRecordComponent") // The body is never changed or compared.
public record PageRequest(
    AddressRange site, HttpRequest head, byte[] body, CompletableFuture<PageReply> reply) {
  /** How the path of every such request starts. */
  public static final String PREFIX = "/site/";
}
