package permafrost.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;

/** A web server on loopback, which notes each request and answers as the test says. */
public final class WebServer implements AutoCloseable {
  /** A request that arrived. */
  public record Heard(String method, String target, Headers headers, String body) {}

  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final List<Heard> heard = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  private WebServer(HttpServer server) {
    this.server = server;
    server.setExecutor(threads);
    on("/", reply(200, "ok"));
    server.start();
  }

  public static WebServer plain() throws IOException {
    return new WebServer(HttpServer.create(ANY_PORT, 0));
  }

  public static WebServer secure(SSLContext tls) throws IOException {
    HttpsServer server = HttpsServer.create(ANY_PORT, 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return new WebServer(server);
  }

  /** A reply with these names and values of headers. */
  public static HttpHandler reply(int status, String body, String... headers) {
    return exchange -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
      }
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
      exchange.close();
    };
  }

  public void on(String path, HttpHandler handler) {
    server.createContext(
        path,
        exchange -> {
          note(exchange);
          handler.handle(exchange);
        });
  }

  private void note(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String target = exchange.getRequestURI().toString();
    heard.add(new Heard(exchange.getRequestMethod(), target, exchange.getRequestHeaders(), body));
  }

  /** The requests so far whose path starts so. */
  public List<Heard> heard(String path) {
    return heard.stream().filter(request -> request.target().startsWith(path)).toList();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String host() {
    return "127.0.0.1:" + port();
  }

  public String url(String path) {
    return "http://" + host() + path;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
