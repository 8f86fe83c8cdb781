package permafrost.net.client;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.Set;

/** What a web server answered, with its body decoded. */
public record ClientReply(int status, HttpHeaders headers, String body) {
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  boolean isRedirect() {
    return REDIRECTS.contains(status) && headers.contains(HttpHeaderNames.LOCATION);
  }
}
