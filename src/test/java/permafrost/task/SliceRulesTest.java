package permafrost.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static permafrost.value.ErrorCode.E_PERM;

import org.junit.jupiter.api.Test;
import permafrost.source.Workshop;
import permafrost.world.WorldObject;

/** What holds of a slice however it is reached, and however it ends. */
class SliceRulesTest {
  private static final String READ_ENDED = "The task that was waiting for your answer has ended.";

  private final Workshop shop = Workshop.withPlayers();
  private final Scheduler scheduler = shop.machine.scheduler();

  private void define(String members) {
    shop.load("object $toy with owner = $ann; with author = #0;\n%s\nendobject".formatted(members));
  }

  private void pass(long seconds) {
    shop.clock.advanceTo(shop.clock.getAsLong() + 1000 * seconds, scheduler);
  }

  private void askBob() {
    define("with location = $bob; verb \"ask\" = ask; method ask read(); endmethod");
    shop.machine.dispatcher().input(shop.world.named("bob"), "ask");
  }

  @Test
  void aPlayerIsToldWhenHerReadIsKilled() {
    askBob();
    shop.play("ann", "kill(" + scheduler.waiting().all().get(0).id() + ")");
    pass(1);
    assertThat(shop.shown).containsExactly(READ_ENDED);
  }

  @Test
  void aPlayerIsToldWhenWhatReadsHerIsDestroyed() {
    askBob();
    shop.play("ann", "destroy($toy)");
    assertThat(shop.shown).containsExactly(READ_ENDED);
  }

  @Test
  void aPlayerWhoAbortsIsToldOnce() {
    askBob();
    shop.machine.dispatcher().input(shop.world.named("bob"), "@abort");
    assertThat(shop.shown).containsExactly("Aborted.");
    assertThat(scheduler.waiting().size()).isZero();
  }

  @Test
  void aKilledTaskCannotLiveOnInACommandThatItPerforms() {
    define(
        """
        verb "linger" = linger;
        method linger
          try sleep(1000); catch code (E_TERM) perform(this, "linger"); endtry
        endmethod
        """);
    shop.play("ann", "perform($toy, \"linger\")");
    shop.play("ann", "kill(" + scheduler.waiting().all().get(0).id() + ")");
    pass(1);
    assertThat(scheduler.waiting().size()).isZero();
  }

  @Test
  void aDestroyedObjectStartsNoTask() {
    define("method go destroy(this); at (time() + 1000000) endat endmethod");
    assertThat(shop.as("ann", "$toy.go()")).isEqualTo("raised E_OBJNF");
    assertThat(scheduler.waiting().size()).isZero();
  }

  @Test
  void twoTasksNeverWaitWithOneLock() {
    define(
        """
        verb "hold" = hold;
        method hold lock("till"); sleep(5); endmethod
        method both lock("till"); perform(this, "hold"); sleep(1); endmethod
        """);
    assertThat(shop.as("ann", "$toy.both()")).isEqualTo("raised E_PERM");
  }

  @Test
  void aStrangerCannotWaitAboveAnotherThoughBothRunAsNobody() {
    shop.load(
        """
        object $cat parents $user; with owner = $cat; with role = "programmer"; endobject
        object $stall with owner = $ann; with published = 1; endobject
        object $napper with owner = $bob; with published = 1; endobject
        object $shop parents $stall; with owner = $bob; endobject
        object $branch parents $stall; with owner = $cat; endobject
        object $buyer parents $napper; with owner = $cat; endobject
        """);
    shop.program(
        "ann", "$stall", "method sell(x) x.pay(); endmethod method pay sleep(1); endmethod");
    shop.program("bob", "$napper", "method pay sleep(1); endmethod");
    WorldObject cat = shop.world.named("cat");
    WorldObject seller = shop.world.named("shop");
    assertThat(scheduler.call(cat, cat, seller, "sell", shop.world.named("buyer")))
        .isInstanceOfSatisfying(
            Outcome.Failed.class, failed -> assertThat(failed.failure().code()).isEqualTo(E_PERM));
    assertThat(scheduler.call(cat, cat, seller, "sell", shop.world.named("branch")))
        .isInstanceOf(Outcome.Waiting.class);
  }

  @Test
  void anIsolatedCallCannotPerformAwayItsCallersOutput() {
    shop.program("bob", "$bob", "method tell(text) echo(text); endmethod");
    define(
        """
        verb "flood" = flood;
        method flood
          var text = repeat("x", 100);
          try while (1) $bob.tell(text); endwhile catch code (E_QUOTA) endtry
        endmethod
        """);
    shop.program("ann", "$toy", "method hear perform(this, \"flood\"); endmethod");
    shop.play("bob", "isolated($toy, \"hear\"); $bob.tell(repeat(\"y\", 200));");
    assertThat(shop.shown).hasSizeGreaterThan(1000).endsWith("y".repeat(200));
  }

  @Test
  void aJavaErrorLeavesNothingForTheNextCommit() {
    define("public num coins;");
    WorldObject toy = shop.world.named("toy");
    assertThatThrownBy(
            () ->
                scheduler
                    .slices()
                    .run(
                        new Job(Job.Origin.OTHER, toy, toy),
                        1000,
                        slice -> {
                          shop.world.set(toy, "coins", 5L);
                          throw new OutOfMemoryError();
                        }))
        .isInstanceOf(OutOfMemoryError.class);
    assertThat(shop.wizard("$toy.coins")).isEqualTo("0");
  }
}
