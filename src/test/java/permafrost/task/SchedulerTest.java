package permafrost.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import permafrost.source.Workshop;
import permafrost.world.Routine;

class SchedulerTest {
  private final Workshop shop = Workshop.withPlayers();
  private final Scheduler scheduler = shop.machine.scheduler();

  private void define(String name, String owner, String members) {
    shop.load(
        "object $%s with owner = $%s; with author = #0;\n%s\nendobject"
            .formatted(name, owner, members));
  }

  private void pass(double seconds) {
    shop.clock.advanceTo(shop.clock.getAsLong() + (long) (1000 * seconds), scheduler);
  }

  private void defineLog() {
    define("log", "wiz", "public list all; method note(x) all = {@all, x}; endmethod");
  }

  @Test
  void dueTasksOfSeveralOwnersRunInOrderOfTheirTime() {
    defineLog();
    shop.play("ann", "at (time() + 3) $log.note(3); endat at (time() + 1) $log.note(1); endat");
    shop.play("bob", "at (time() + 2) $log.note(2); endat at (time() + 4) $log.note(4); endat");
    pass(10);
    assertThat(shop.wizard("$log.all")).isEqualTo("{1, 2, 3, 4}");
  }

  @Test
  void oneOwnersHeavyTasksDoNotStarveAnothers() {
    defineLog();
    shop.play(
        "ann", "for i in [1..50] at (0) for j in [1..200000] endfor $log.note(0); endat endfor");
    shop.play("bob", "at (0) $log.note(1); endat");
    pass(1);
    assertThat(shop.wizard("{lengthof($log.all), 1 in $log.all}")).isEqualTo("{51, 2}");
  }

  @Test
  void oneOwnersLoopingObjectsDoNotTakeAnothersTurns() {
    define("spinner", "ann", "method simulate while (1) endwhile endmethod");
    shop.play("ann", "for i in [1..100] create($spinner); endfor");
    define("clock", "bob", "public num turns; method simulate turns += 1; endmethod");
    scheduler.setTurnLength(5000);
    long slices = scheduler.slices().count();
    pass(15);
    assertThat(scheduler.slices().count() - slices).as("one of each owner's, a turn").isEqualTo(6);
    assertThat(shop.wizard("$clock.turns")).isEqualTo("3");
  }

  @Test
  void aPublishedObjectTakesNoTurnsButItsChildDoes() {
    define(
        "lamp",
        "ann",
        "with published = 1; public num turns; method simulate turns += 1; endmethod");
    String child = shop.as("bob", "create($lamp)");
    scheduler.setTurnLength(5000);
    pass(10);
    assertThat(shop.wizard("{$lamp.turns, " + child + ".turns}")).isEqualTo("{0, 2}");
  }

  @Test
  void aKilledTaskMayCleanUpButNotGoOn() {
    define(
        "stubborn",
        "ann",
        """
        public num caught;
        method run
          while (1)
            try sleep(1); catch code (E_TERM) caught += 1; endtry
          endwhile
        endmethod
        """);
    shop.play("ann", "at (0) $stubborn.run(); endat");
    pass(2);
    assertThat(shop.as("bob", "kill(" + shop.as("ann", "tasks()[1][\"id\"]") + ")"))
        .isEqualTo("raised E_PERM");
    shop.play("ann", "kill(tasks()[1][\"id\"])");
    pass(5);
    assertThat(shop.wizard("{$stubborn.caught, tasks()}")).isEqualTo("{1, {}}");
  }

  @Test
  void destroyingAnObjectEndsItsTasksUnlessThatIsUndone() {
    define("bomb", "ann", "method arm at (time() + 5) endat endmethod");
    shop.play("ann", "$bomb.arm()");
    assertThat(shop.as("ann", "destroy($bomb); raise E_RANGE;")).isEqualTo("raised E_RANGE");
    assertThat(scheduler.waiting().size()).isEqualTo(1);
    shop.play("ann", "destroy($bomb)");
    assertThat(scheduler.waiting().size()).isZero();
    assertThat(shop.as("ann", "usage(this)[\"tasks\"]")).isEqualTo("0");
  }

  @Test
  void oldSourceIsKeptOnlyWhileAFrameIsInIt() {
    define(
        "dozer",
        "ann",
        "public str seen; method nap at (0) sleep(5); seen = \"old\"; endat endmethod");
    shop.play("ann", "$dozer.nap()");
    pass(1);
    shop.program("ann", "$dozer", "method nap endmethod");
    assertThat(shop.world.table("code").rows()).hasSize(1);
    pass(5);
    assertThat(shop.wizard("$dozer.seen")).isEqualTo("\"old\"");
    assertThat(shop.world.table("code").rows()).isEmpty();
  }

  @Test
  void theClassOfAnEditedMethodIsUnloaded() {
    define("box", "ann", "method size return 1; endmethod");
    WeakReference<Class<?>> old = classOf("box", "size");
    shop.program("ann", "$box", "method size return 2; endmethod");
    await()
        .untilAsserted(
            () -> {
              System.gc();
              assertThat(old.get()).isNull();
            });
  }

  private WeakReference<Class<?>> classOf(String object, String method) {
    assertThat(shop.as("ann", "$" + object + "." + method)).isEqualTo("1");
    Routine routine = shop.world.named(object).kind().method(method);
    return new WeakReference<>(shop.machine.vm().program(routine).code().getClass());
  }
}
