package permafrost.net.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import permafrost.net.web.Assets.Asset;

/** Makes every HTTP response, so that none goes out without the security headers. */
final class Responses {
  /** Only the server's own files run or load, and the browser refuses to parse text as markup. */
  private static final String CONTENT_SECURITY_POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self'",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'");

  private Responses() {}

  static FullHttpResponse text(HttpResponseStatus status, String text) {
    return text(status, "text/plain; charset=utf-8", text + "\n");
  }

  static FullHttpResponse text(HttpResponseStatus status, String contentType, String text) {
    FullHttpResponse response = of(status, contentType, Unpooled.copiedBuffer(text, UTF_8));
    response.headers().set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
    return response;
  }

  /** A browser asks again each time, so that a new jar never meets an old client. */
  static FullHttpResponse file(Asset asset, HttpHeaders request) {
    boolean gzip = request.containsValue(HttpHeaderNames.ACCEPT_ENCODING, "gzip", true);
    boolean cached = request.containsValue(HttpHeaderNames.IF_NONE_MATCH, asset.etag(), false);
    FullHttpResponse response =
        of(
            cached ? HttpResponseStatus.NOT_MODIFIED : HttpResponseStatus.OK,
            asset.contentType(),
            Unpooled.wrappedBuffer(gzip ? asset.gzipped() : asset.plain()));
    response
        .headers()
        .set(HttpHeaderNames.ETAG, asset.etag())
        .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE)
        .set(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING);
    if (gzip) {
      response.headers().set(HttpHeaderNames.CONTENT_ENCODING, HttpHeaderValues.GZIP);
    }
    return response; // The codec leaves out the body for a 304, as it does for HEAD.
  }

  /** A page of the world's shares the client's origin, so the sandbox gives it one of its own. */
  static FullHttpResponse page(PageReply page) {
    String contentType = page.mediaType() + "; charset=utf-8";
    FullHttpResponse response = of(page.status(), contentType, Unpooled.wrappedBuffer(page.body()));
    HttpHeaders headers = response.headers();
    headers.set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
    page.headers().forEach(headers::set);
    headers.set(HttpHeaderNames.CONTENT_SECURITY_POLICY, "sandbox");
    // Or a page, whose origin is now unlike any other, could not load its own style sheet.
    headers.set("cross-origin-resource-policy", "cross-origin");
    return response;
  }

  private static FullHttpResponse of(HttpResponseStatus status, String contentType, ByteBuf body) {
    var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, body);
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, contentType)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes())
        .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY)
        .set("x-content-type-options", "nosniff")
        .set("cross-origin-resource-policy", "same-origin")
        .set("referrer-policy", "no-referrer");
    return response;
  }
}
