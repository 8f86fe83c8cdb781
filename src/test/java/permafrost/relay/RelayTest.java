package permafrost.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.peer.Intake;
import permafrost.peer.Refusals;

/** The two ends over a wire of the test's own, with a world that only echoes. */
class RelayTest {
  private static final int PATIENCE = 50;
  private static final Traveller ANN = new Traveller(7, "Ann", 5, "east");

  private final Queue<byte[]> outward = new ArrayDeque<>();
  private final Queue<byte[]> back = new ArrayDeque<>();
  private final List<NearEnd.State> states = new ArrayList<>();
  private final List<Link.Arrival> arrivals = new ArrayList<>();
  private final List<String> linesRun = new ArrayList<>();
  private final NearEnd near =
      new NearEnd(1, new Intake(new Refusals("west")), outward::add, PATIENCE, states::add);
  private FarEnd far = newFarEnd();
  private BooleanSupplier losesPacket = () -> false;
  private int sessionsEnded;

  private static final class Screen implements NearSession.Holder {
    final StringBuilder shown = new StringBuilder();
    int consumed;
    boolean isGone;

    @Override
    public Client client() {
      return Client.UNKNOWN;
    }

    @Override
    public boolean isBehind() {
      return false;
    }

    @Override
    public void deliver(List<Output> output, int count) {
      consumed += count;
      for (Output item : output) {
        shown.append(item instanceof Output.Text text ? text.text() : "");
      }
    }

    @Override
    public void gone() {
      isGone = true;
    }
  }

  private FarEnd newFarEnd() {
    var limits = new FarEnd.Limits(/* nearEnds= */ 2, /* sessions= */ 3, PATIENCE, 1 << 20);
    return new FarEnd(
        "east",
        new Intake(new Refusals("east")),
        limits,
        (id, packet) -> back.add(packet),
        arrivals::add);
  }

  private NearSession open(Screen screen) {
    NearSession session = near.open(FarSession.ANOTHER_WORLD, ANN, screen);
    settle();
    return session;
  }

  private void settle() {
    near.flush();
    while (!outward.isEmpty() || !back.isEmpty() || !arrivals.isEmpty()) {
      carry(outward, far);
      FarEnd.divert(arrivals.stream().map(this::answer).toList());
      arrivals.clear();
      carry(back, near);
      near.flush();
    }
  }

  private void carry(Queue<byte[]> packets, RelayEnd to) {
    for (byte[] packet; (packet = packets.poll()) != null; ) {
      if (!losesPacket.getAsBoolean()) {
        to.offer(packet);
        to.readNext();
      }
    }
  }

  private Link.Delivery answer(Link.Arrival arrival) {
    List<Output> output = List.of();
    if (arrival.input() instanceof Input.Line line) {
      linesRun.add(line.text());
      output = List.of(new Output.Text(line.text() + "\n"));
    }
    sessionsEnded += arrival.input() == Input.Signal.ENDED ? 1 : 0;
    return new Link.Delivery(arrival.link(), output, 1);
  }

  private void pass(int beats) {
    for (int i = 0; i < beats; i++) {
      near.beat();
      far.beat();
      settle();
    }
  }

  @Test
  void eachLineRunsOnceAndInOrderThoughPacketsAreLost() {
    Random random = new Random(1);
    Screen screen = new Screen();
    NearSession session = open(screen);
    losesPacket = () -> random.nextInt(10) == 0;
    List<String> typed = IntStream.range(0, 2_000).mapToObj(n -> "line " + n).toList();
    for (String line : typed) {
      session.send(new Input.Line(line));
      pass(random.nextInt(2));
    }
    losesPacket = () -> false;
    pass(20);

    assertThat(linesRun).isEqualTo(typed);
    assertThat(screen.consumed).isEqualTo(typed.size());
    List<String> shown = screen.shown.toString().lines().toList();
    assertThat(shown).contains("[Some output may have been lost here.]");
    List<String> replies = shown.stream().filter(line -> line.startsWith("line")).toList();
    assertThat(typed).containsSubsequence(replies);
  }

  @Test
  void afterABreakTheLineThatHasWaitedLongestRunsFirst() {
    List<NearSession> sessions =
        List.of(open(new Screen()), open(new Screen()), open(new Screen()));
    losesPacket = () -> true;
    for (int number : List.of(2, 0, 1)) {
      sessions.get(number).send(new Input.Line("from " + number));
    }
    settle();
    losesPacket = () -> false;
    pass(20);
    assertThat(linesRun).containsExactly("from 2", "from 0", "from 1");
  }

  @Test
  void muchThatIsOverheardWaitsForTheNextReplyOrBeat() {
    far.gatherOverheard();
    Screen screen = new Screen();
    NearSession session = open(screen);
    session.send(new Input.Line("hello"));
    near.flush();
    carry(outward, far);
    Link visitor = arrivals.get(0).link();
    settle();
    pass(2);

    overhear(visitor, "a", "b", "c", "d");
    assertThat(screen.shown).hasToString("hello\nabc");
    session.send(new Input.Line("e"));
    settle();
    overhear(visitor, "f");
    assertThat(screen.shown).hasToString("hello\nabcde\n");
    pass(1);
    assertThat(screen.shown).hasToString("hello\nabcde\nf");

    pass(1);
    overhear(visitor, "g");
    assertThat(screen.shown).hasToString("hello\nabcde\nfg");
  }

  private void overhear(Link visitor, String... texts) {
    for (String text : texts) {
      FarEnd.divert(List.of(new Link.Delivery(visitor, List.of(new Output.Text(text)), 0)));
      settle();
    }
  }

  @Test
  void outputLongerThanAPacketComesWhole() {
    Screen screen = new Screen();
    String line = "é".repeat(400_000);
    open(screen).send(new Input.Line(line));
    settle();
    assertThat(screen.shown.toString().equals(line + "\n")).isTrue();
  }

  @Test
  void replayedPacketsRunNothing() {
    NearSession session = open(new Screen());
    session.send(new Input.Line("pay"));
    near.flush();
    List<byte[]> recorded = List.copyOf(outward);
    settle();
    outward.addAll(recorded);
    settle();
    far = newFarEnd();
    outward.addAll(recorded);
    settle();
    assertThat(linesRun).containsExactly("pay");
  }

  @Test
  void aFarEndThatHasForgottenASessionRunsNoneOfItsLines() {
    Screen screen = new Screen();
    NearSession session = open(screen);
    far = newFarEnd();
    session.send(new Input.Line("pay"));
    pass(20);
    assertThat(screen.isGone).isTrue();
    assertThat(linesRun).isEmpty();
  }

  @Test
  void eachEndNoticesSilence() {
    open(new Screen());
    pass(10 * PATIENCE);
    assertThat(states).isEmpty();
    losesPacket = () -> true;
    pass(PATIENCE + 10);
    assertThat(states).containsExactly(NearEnd.State.SILENT);
    assertThat(sessionsEnded).isOne();
    assertThat(far.isIdle()).isTrue();
  }

  @Test
  void aPeerHasOnlySoManySessions() {
    List<Screen> screens = Stream.generate(Screen::new).limit(4).toList();
    List<NearSession> sessions = screens.stream().map(this::open).toList();
    assertThat(screens).map(screen -> screen.isGone).containsExactly(false, false, false, true);
    sessions.get(0).end();
    settle();
    assertThat(open(new Screen()).isOpen()).isTrue();
  }

  @Test
  void aPeerCannotOpenASessionAsAGateOrUnderAStrangeName() {
    near.open(FarSession.ANOTHER_WORLD, null, new Screen()).end();
    pass(1);
    for (String name : List.of("Ann@west", "Ann says", "", "A\033[1mnn")) {
      NearSession session =
          near.open(FarSession.ANOTHER_WORLD, new Traveller(7, name, 5, "east"), new Screen());
      pass(10);
      assertThat(session.isOpen()).as(name).isFalse();
      session.end();
    }
    NearSession asGate = near.open(FarSession.ANOTHER_WORLD, null, new Screen());
    pass(10);
    assertThat(asGate.isOpen()).isFalse();
  }

  @Test
  void garbledPacketsAreRefusedAndTheEndsRecover() {
    Random random = new Random(2);
    NearSession session = open(new Screen());
    for (int i = 0; i < 2_000; i++) {
      session.send(new Input.Line("hello"));
      near.flush();
      for (int waiting = outward.size(); waiting > 0; waiting--) {
        byte[] packet = outward.remove();
        outward.add(Arrays.copyOf(packet, random.nextInt(packet.length + 20)));
      }
      settle();
      pass(1);
    }
    pass(20);
    assertThat(session.unconfirmed()).isZero();
    assertThat(linesRun).hasSize(2_000).containsOnly("hello");
  }
}
