package permafrost.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.NetUtil;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionTest {
  private static final Output TEXT = new Output.Text("x".repeat(600));

  private final EmbeddedChannel clock = new EmbeddedChannel();
  private final List<Input> arrived = new ArrayList<>();
  private Network network = network(0);

  private Network network(int commandsPerSecond) {
    return new Network(
        clock.eventLoop(),
        new ConnectionLimits(100, 1000, commandsPerSecond, 5, 2, Duration.ofSeconds(60)),
        batch -> batch.forEach(arrival -> arrived.add(arrival.input())));
  }

  private EmbeddedChannel open(String address) {
    EmbeddedChannel channel = new EmbeddedChannel();
    var origin = new Link.Origin(NetUtil.createInetAddressFromIpAddressString(address), "t", false);
    channel.pipeline().addLast(network.newSession(channel, origin));
    return channel;
  }

  private List<Input> arrived() {
    clock.runPendingTasks();
    return arrived;
  }

  private static Link link(EmbeddedChannel channel) {
    return channel.pipeline().get(Session.class);
  }

  private static List<Input> lines(int count) {
    return IntStream.range(0, count).<Input>mapToObj(i -> new Input.Line("line " + i)).toList();
  }

  @Test
  void stopsReadingUntilTheWorldCatchesUpAndDropsNothing() {
    EmbeddedChannel channel = open("192.0.2.1");
    channel.writeInbound(lines(100).toArray());
    assertThat(arrived()).hasSize(64);
    assertThat(channel.config().isAutoRead()).isFalse();

    link(channel).deliver(List.of(), 64);
    assertThat(arrived().subList(1, 101)).isEqualTo(lines(100));
    assertThat(channel.config().isAutoRead()).isTrue();
  }

  @Test
  void slowsAFloodAfterItsBurstAndDropsNothing() {
    network = network(20);
    EmbeddedChannel channel = open("192.0.2.1");
    channel.writeInbound(lines(10).toArray());
    assertThat(channel.config().isAutoRead()).isFalse();

    await()
        .pollInSameThread()
        .untilAsserted(
            () -> {
              channel.runScheduledPendingTasks();
              assertThat(arrived()).endsWith(lines(10).toArray(Input[]::new));
            });
  }

  @Test
  void countsAConnectionAgainstItsSiteUntilTheWorldIsDoneWithIt() {
    EmbeddedChannel first = open("2001:db8::1");
    Link link = link(first);
    open("2001:db8::2");
    first.close().syncUninterruptibly();

    EmbeddedChannel refused = open("2001:db8::3");
    assertThat(refused.<Output.Batch>readOutbound().toString()).contains("too many connections");
    assertThat(refused.isOpen()).isFalse();
    assertThat(open("2001:db8:0:1::1").isOpen()).isTrue();

    link.deliver(List.of(), 2);
    assertThat(open("2001:db8::3").isOpen()).isTrue();
  }

  @Test
  void closesAConnectionThatStopsReading() {
    EmbeddedChannel channel = open("192.0.2.1");
    Link link = link(channel);
    channel
        .pipeline()
        .addFirst(
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void write(ChannelHandlerContext context, Object batch, ChannelPromise done) {}
            });
    link.deliver(List.of(TEXT), 0);
    link.deliver(List.of(TEXT), 0);
    assertThat(channel.isOpen()).isTrue();

    link.deliver(List.of(TEXT), 0);
    channel.runPendingTasks();
    assertThat(channel.isOpen()).isFalse();
    assertThat(arrived()).containsExactly(Input.Signal.OPENED, Input.Signal.ENDED);
  }

  @Test
  void nudgesOnlyAQuietConnection() {
    EmbeddedChannel quiet = open("192.0.2.1");
    EmbeddedChannel busy = open("192.0.2.2");
    for (int minute = 0; minute < 2; minute++) {
      link(busy).deliver(List.of(TEXT), 0);
      clock.advanceTimeBy(60, TimeUnit.SECONDS);
      clock.runScheduledPendingTasks();
    }
    assertThat(quiet.outboundMessages()).containsExactly(Output.Batch.of(new Output.KeepAlive()));
    assertThat(busy.outboundMessages()).containsOnly(Output.Batch.of(TEXT));
  }
}
