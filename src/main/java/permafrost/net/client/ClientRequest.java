package permafrost.net.client;

import static permafrost.value.ErrorCode.E_PERM;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.util.Set;
import permafrost.value.CoolError;

/**
 * A request to a web server.
 *
 * @param hasSecret whether the URL or a header holds one, which no other host may get
 */
@SuppressWarnings("ArrayRecordComponent") // The body is never changed or compared.
public record ClientRequest(
    HttpMethod method, Url url, HttpHeaders headers, byte[] body, boolean hasSecret) {
  private static final Set<HttpMethod> WITH_BODY =
      Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH);

  /** The request that a redirect asks for, as a browser would make it. Raises E_PERM if unsafe. */
  ClientRequest redirected(int status, Url next) {
    HttpHeaders kept = headers.copy();
    if (!next.hasOriginOf(url)) {
      if (hasSecret) {
        throw new CoolError(E_PERM, url + " redirected a request with a secret to another host");
      } else if (url.isSecure() && !next.isSecure()) {
        throw new CoolError(E_PERM, url + " redirected from https to http");
      }
      kept.remove(HttpHeaderNames.AUTHORIZATION).remove(HttpHeaderNames.COOKIE);
    }
    boolean becomesGet =
        status == 303
            ? !method.equals(HttpMethod.HEAD)
            : status <= 302 && method.equals(HttpMethod.POST);
    if (becomesGet) {
      kept.remove(HttpHeaderNames.CONTENT_TYPE);
      return new ClientRequest(HttpMethod.GET, next, kept, new byte[0], hasSecret);
    }
    return new ClientRequest(method, next, kept, body, hasSecret);
  }

  FullHttpRequest toMessage() {
    var message =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1, method, url.target(), Unpooled.wrappedBuffer(body));
    message
        .headers()
        .set(HttpHeaderNames.HOST, url.authority())
        .set(HttpHeaderNames.USER_AGENT, "Permafrost")
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
        .set(HttpHeaderNames.ACCEPT_ENCODING, HttpHeaderValues.IDENTITY)
        .setAll(headers);
    if (body.length > 0 || WITH_BODY.contains(method)) {
      message.headers().setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
    }
    return message;
  }

  @Override
  public String toString() {
    return method + " " + url;
  }
}
