package permafrost.net.web;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static permafrost.net.web.WebClient.soon;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.net.ConnectionLimits;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;

class WebSocketTest {
  @AutoClose private final BarePort server = new BarePort(ConnectionLimits.DEFAULTS);

  @Test
  void textIsLinesAndBinaryIsGmcp() throws IOException {
    try (var client = new WebClient(server.listen())) {
      client.type("say h\u001b[31mé");
      client.type("");
      client.type("one\r\ntwo\n");
      client.socket.sendText("in ", false).join();
      client.type("pieces");
      client.type("x".repeat(ConnectionLimits.DEFAULTS.lineBytes() + 1));
      client.sendGmcp("Room.Info {}");
      soon().until(() -> server.inputs().size() == 8);
      assertThat(server.inputs())
          .containsExactly(
              Input.Signal.OPENED,
              new Input.Line("say hé", "say h\u001b[31mé"),
              new Input.Line(""),
              new Input.Line("one"),
              new Input.Line("two"),
              new Input.Line("in pieces"),
              Input.Signal.LINE_TOO_LONG,
              new Input.Gmcp("Room.Info", "{}"));
    }
  }

  @ParameterizedTest
  @CsvSource({"true, 1012", "false, 1000"})
  void outputArrivesAndTheCloseSaysWhetherToComeBack(boolean temporary, int code) throws Exception {
    try (var client = new WebClient(server.listen())) {
      server.send(new Output.Text(""));
      server.send(
          new Output.Text("Hello.\n"),
          new Output.HideInput(true),
          new Output.Prompt("Password: "),
          new Output.Editor("a", "@b", "c\n"),
          new Output.Close(temporary));
      assertThat(client.closeCode.get(20, SECONDS)).isEqualTo(code);
      assertThat(client.text()).isEqualTo("Hello.\nPassword: ");
      assertThat(client.messages)
          .containsExactly(
              "Web.Hidden true",
              "Web.Prompt \"Password: \"",
              "Web.Edit {\"title\":\"a\",\"upload\":\"@b\",\"text\":\"c\\n\"}");
    }
  }

  @Test
  void theSizeIsTakenWithinBounds() throws IOException {
    try (var client = new WebClient(server.listen())) {
      client.sendGmcp("Web.Size {\"width\": 3, \"height\": 30}");
      soon().until(() -> server.link().client().width() == 20);
      client.sendGmcp("Web.Size {\"width\":");
      soon().until(() -> server.link().client().width() == 0);
      assertThat(server.link().client().name()).isEqualTo("Permafrost web");
    }
  }

  @Test
  void aSilentConnectionIsPingedAndOutlivesTheLimitOnHttp() throws Exception {
    var limits = new ConnectionLimits(1024, 1024, 0, 0, 0, Duration.ofMillis(700));
    try (var quiet = new BarePort(limits);
        var client = new WebClient(quiet.listenWithPatience(Duration.ofSeconds(1)))) {
      client.pinged.get(20, SECONDS);
      client.type("look");
      soon().until(() -> quiet.inputs().contains(new Input.Line("look")));
      assertThat(client.text()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"https://other.example", "http://127.0.0.1:1", "null"})
  void anotherSitesPageCannotConnect(String origin) throws IOException {
    int port = server.listen();
    assertThatThrownBy(() -> new WebClient(port, "Origin", origin))
        .cause()
        .isInstanceOfSatisfying(
            WebSocketHandshakeException.class,
            refusal -> assertThat(refusal.getResponse().statusCode()).isEqualTo(403));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          203.0.113.9                       | 203.0.113.9
          192.0.2.1, 203.0.113.9            | 203.0.113.9
          192.0.2.1, 203.0.113.9, 127.0.0.1 | 203.0.113.9
          203.0.113.9:5000                  | 203.0.113.9
          [2001:db8::9]:5000                | 2001:db8::9
          192.0.2.1, unknown                | 127.0.0.1
          """)
  void aNamedProxyIsBelievedForItsOwnHopOnly(String header, String visitor) throws IOException {
    int port = server.listen(BarePort.LOOPBACK_PROXY, List.of());
    try (var client =
        new WebClient(port, "X-Forwarded-For", header, "X-Forwarded-Proto", "https")) {
      assertThat(server.link().origin())
          .isEqualTo(new Link.Origin(InetAddress.getByName(visitor), "web", true));
    }
  }

  @Test
  void anyOtherProxyIsIgnored() throws IOException {
    String[] headers = {"X-Forwarded-For", "203.0.113.9", "X-Forwarded-Proto", "https"};
    try (var client = new WebClient(server.listen(), headers)) {
      assertThat(server.link().origin())
          .isEqualTo(new Link.Origin(InetAddress.getLoopbackAddress(), "web", false));
    }
  }

  @Test
  void aDecoderCannotEndAPauseInReading() {
    var reads = new AtomicInteger();
    var socket =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void read(ChannelHandlerContext context) {
            reads.incrementAndGet();
          }
        };
    var channel = new EmbeddedChannel(socket, new Backpressure());
    channel.config().setAutoRead(false);
    reads.set(0);
    channel.read();
    assertThat(reads).hasValue(0);
    channel.config().setAutoRead(true);
    assertThat(reads).hasValue(1);
  }
}
