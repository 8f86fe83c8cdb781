package permafrost.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.peer.Intake;
import permafrost.peer.Refusals;
import permafrost.relay.FarEnd;
import permafrost.relay.FarSession;
import permafrost.task.Wait;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Whose input runs when. */
class InputOrderTest {
  private static final Input ONE = new Input.Line("one");
  private static final Input TWO = new Input.Line("two");

  private long now = 1000;
  private final Connections all = new Connections(() -> now, player -> {});
  private final WorldObject ann = new World().system();

  private Connection connect(WorldObject player, Input... inputs) {
    Connection connection = new Connection(all, null, new QuietLink(), 1 << 20);
    if (player != null) {
      all.logIn(connection, player);
    }
    List.of(inputs).forEach(connection::receive);
    return connection;
  }

  private List<Input> runAt(long time) {
    now = time;
    List<Input> run = new ArrayList<>();
    for (Connection next; (next = all.nextTurn()) != null; ) {
      next.takeTurn(run::add);
    }
    return run;
  }

  @Test
  void theVisitorsFromOneWorldShareOnePlaceInTheRound() {
    var limits = new FarEnd.Limits(1, 10, 10, 1000);
    FarEnd east =
        new FarEnd(
            "east", new Intake(new Refusals("east")), limits, (to, packet) -> {}, arrival -> {});
    for (long id = 1; id <= 3; id++) {
      Link visitor = east.restore(id, FarSession.ANOTHER_WORLD, 0);
      new Connection(all, null, visitor, 1 << 20).receive(ONE);
    }
    connect(ann, TWO, TWO);
    assertThat(runAt(1000)).containsExactly(ONE, TWO, ONE, TWO, ONE);
  }

  @Test
  void heldInputWaitsForItsTimeAndHoldsUpNobodyElse() {
    connect(ann, ONE);
    connect(null, TWO);
    all.holdInput(ann, 2000);
    assertThat(runAt(1999)).containsExactly(TWO);
    assertThat(all.nextRelease()).isEqualTo(2000);
    assertThat(runAt(2000)).containsExactly(ONE);
    assertThat(all.nextRelease()).isEqualTo(Wait.NEVER);
  }

  @Test
  void aHoldCanBeLengthenedButNotShortened() {
    connect(ann, ONE);
    all.holdInput(ann, 2000);
    assertThat(runAt(1000)).isEmpty();
    all.holdInput(ann, 3000);
    all.holdInput(ann, 1500);
    assertThat(runAt(2999)).isEmpty();
    assertThat(runAt(3000)).containsExactly(ONE);
  }

  @Test
  void hangingUpLosesNoHeldLine() {
    all.holdInput(ann, 2000);
    connect(ann, ONE, TWO, Input.Signal.ENDED);
    assertThat(runAt(1000)).isEmpty();
    assertThat(runAt(2000)).containsExactly(ONE, TWO, Input.Signal.ENDED);
  }

  @Test
  void sheMayLeaveAtOnceButIsStillHeldWhenSheComesBack() {
    all.holdInput(ann, 2000);
    Connection first = connect(ann, Input.Signal.ENDED);
    assertThat(runAt(1000)).containsExactly(Input.Signal.ENDED);
    first.close("");
    connect(ann, ONE);
    assertThat(runAt(1000)).isEmpty();
    assertThat(runAt(2000)).containsExactly(ONE);
  }
}
