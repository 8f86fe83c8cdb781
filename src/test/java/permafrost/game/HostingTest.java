package permafrost.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import permafrost.account.Visitors;
import permafrost.broker.Subjects;
import permafrost.lang.SourceText;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Output;
import permafrost.peer.Intake;
import permafrost.peer.Refusals;
import permafrost.relay.FarEnd;
import permafrost.relay.FarSession;
import permafrost.relay.NearEnd;
import permafrost.relay.NearSession;
import permafrost.relay.Traveller;
import permafrost.server.ServerOptions;
import permafrost.source.Mode;
import permafrost.source.SourceFile;
import permafrost.world.World;

/** West, with no core, as the host of a world that the test plays and that keeps no rules. */
class HostingTest {
  private static final String OPEN_BORDER =
      """
      object #0
        method entry_refusal return ""; endmethod
      endobject""";

  private final World world = new World();
  private final GameSettings settings = new ServerOptions().game();
  private final Game west = new Game(world, settings, () -> 0, null);
  private final Map<String, Consumer<byte[]>> readers = new HashMap<>();
  private final Queue<byte[]> outward = new ArrayDeque<>();
  private final NearEnd east =
      new NearEnd(1, new Intake(new Refusals("west")), outward::add, 50, state -> {});

  private static final class Screen implements NearSession.Holder {
    final StringBuilder shown = new StringBuilder();
    boolean isClosed;

    @Override
    public Client client() {
      return Client.UNKNOWN;
    }

    @Override
    public boolean isBehind() {
      return false;
    }

    @Override
    public void deliver(List<Output> output, int consumed) {
      for (Output item : output) {
        shown.append(item instanceof Output.Text text ? text.text() : "");
        isClosed |= item instanceof Output.Close;
      }
    }

    @Override
    public void gone() {}
  }

  @BeforeEach
  void start() {
    world.transaction().atomically(() -> world.name().set("west"));
    var file = SourceFile.parse("west.cool", new SourceText("west.cool", OPEN_BORDER));
    assertThat(west.sources().importFiles(List.of(file).iterator(), Mode.RESET).problems())
        .isEmpty();
    new LinkWiring(this::publish, readers::put).link(west, List.of("east"));
    west.boot();
  }

  private void publish(String subject, byte[] packet) {
    if (subject.equals(Subjects.hosting("west", "east"))) {
      east.offer(packet);
    }
  }

  private NearSession visit(long number, String name, Screen screen) {
    Traveller traveller = new Traveller(number, name, 0, "east");
    NearSession session = east.open(FarSession.ANOTHER_WORLD, traveller, screen);
    settle();
    return session;
  }

  private void settle() {
    for (east.flush(); !outward.isEmpty(); east.flush()) {
      readers.get(Subjects.visitors("east", "west")).accept(outward.remove());
      while (west.runInput()) {}
      FarEnd.divert(west.takeDeliveries());
      while (east.readNext()) {}
    }
  }

  @Test
  void aBodyThatIsRemovedForANewcomerDoesNotStayConnected() {
    Screen first = new Screen();
    visit(7, "Ann", first);
    visit(7, "Bea", new Screen());

    assertThat(first.isClosed).isTrue();
    assertThat(west.accounts().named("Ann@east")).isNull();
    assertThat(west.census().players()).isOne();
  }

  @Test
  void aVisitorWhoComesAgainKeepsHerBodyAndHerVisit() {
    Screen first = new Screen();
    Screen second = new Screen();
    visit(7, "Ann", first);
    var body = west.accounts().named("Ann@east").player();
    visit(7, "Ann", second);

    assertThat(first.isClosed).isTrue();
    assertThat(second.isClosed).isFalse();
    assertThat(west.machine().vm().service(Visitors.class).here()).containsExactly(body);
  }

  @Test
  void aVisitorsLineMayBeNoLongerThanAnyones() {
    Screen screen = new Screen();
    NearSession session = visit(7, "Ann", screen);
    session.send(new Input.Line("x".repeat(settings.maxLineBytes() + 1)));
    settle();

    assertThat(screen.shown.toString()).contains("That line is longer than");
    assertThat(west.census().commands()).isZero();
  }

  @Test
  void aFloodIsRefusedEvenIfItIsReadAsFastAsItComes() {
    Intake intake = Intake.paced(new Refusals("east"));
    byte[] packet = new byte[256 << 10];
    int taken = 0;
    for (int i = 0; i < 10_000; i++) {
      intake.offer(packet);
      if (!intake.isEmpty()) {
        intake.take();
        taken++;
      }
    }
    assertThat(taken).isBetween(1, 5_000);
  }

  @Test
  void whatTheRelayRefusesIsCountedWithTheLink() {
    readers.get(Subjects.visitors("east", "west")).accept(new byte[3]);
    readers.get(Subjects.hosting("east", "west")).accept(new byte[3]);
    while (west.runInput()) {}

    assertThat(west.machine().peers().status("east").refused()).isEqualTo(2);
  }
}
