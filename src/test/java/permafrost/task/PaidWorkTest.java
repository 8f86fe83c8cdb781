package permafrost.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.source.Workshop;
import permafrost.value.LongString;
import permafrost.value.Ticks;
import permafrost.world.WorldObject;

/** Work that grows with something that a programmer controls costs ticks that grow with it. */
class PaidWorkTest {
  private static final String MANY_WORDS = "a ".repeat(200);

  private final Workshop shop = Workshop.withPlayers();
  private final Scheduler scheduler = shop.machine.scheduler();

  private void define(String members) {
    shop.load("object $toy with owner = $ann; with author = #0;\n%s\nendobject".formatted(members));
  }

  private static String numbered(int count, String pattern) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(Collectors.joining());
  }

  /** What the code costs once it has been compiled and has run before. */
  private long ticksOf(String code) {
    String method =
        "method cost var before = ticks_left(); %s return before - ticks_left(); endmethod";
    shop.program("ann", "$ann", method.formatted(code));
    shop.play("ann", "$ann.cost()");
    return Long.parseLong(shop.as("ann", "$ann.cost()"));
  }

  @Test
  void copyingTheVariablesOfABigObject() {
    define(numbered(2000, "num v%d;\n") + "method bump v0 += 1; endmethod");
    assertThat(ticksOf("for i in [1..10] isolated($toy, \"bump\"); endfor")).isGreaterThan(10_000);
  }

  @Test
  void searchingInheritedVerbs() {
    define(numbered(50, "verb \"v%d " + MANY_WORDS + "\" = go;\n") + "method go endmethod");
    String child = shop.as("ann", "create($toy)");
    String search = "for i in [1..200] " + child + ".call_verb($\"w{random(1000000000)}\"); endfor";
    assertThat(ticksOf(search)).isGreaterThan(500_000);
  }

  @Test
  void lookingForPrepositionsSpendsOnlyTheBudgetOfTheirOwner() {
    // The verb that is defined first is tried last.
    define(
        "with location = $bob; method go endmethod\n"
            + numbered(8, "verb \"poke\" : \"p%d " + MANY_WORDS + "\" = go;\n"));
    shop.load(
        """
        object $bell with owner = $bob; with author = #0; with location = $bob;
          public num rung;
          verb "poke" = ring;
          method ring rung += 1; endmethod
        endobject
        """);
    WorldObject bob = shop.world.named("bob");
    shop.machine.dispatcher().input(bob, "poke p0");
    assertThat(shop.wizard("$bell.rung")).isEqualTo("0");
    shop.machine.dispatcher().input(bob, "poke p0" + " b".repeat(8000));
    assertThat(shop.wizard("$bell.rung")).isEqualTo("1");
  }

  @Test
  void lookingThroughTheTasksOfAnObjectThatChangesState() {
    define(
        """
        method fill for i in [1..900] at (time() + 1000000) endat endfor endmethod
        method rest state null; endmethod
        """);
    shop.play("ann", "$toy.fill()");
    assertThat(ticksOf("$toy.rest();")).isGreaterThan(900);
  }

  @Test
  void storingTheOuterFramesOfATaskThatWaitsAgain() {
    define(
        """
        method dive(n)
          if (n > 0) return this.dive(n - 1); endif
          while (1) sleep(1); endwhile
        endmethod
        """);
    WorldObject ann = shop.world.named("ann");
    scheduler.call(ann, ann, shop.world.named("toy"), "dive", 400L);
    assertThat(scheduler.resume(scheduler.waiting().all().get(0), 0L)).isGreaterThan(400);
  }

  /** Made again for each child, the table would cost many budgets. */
  @Test
  void aTableOfVerbsTooBigForTheCachesIsMadeOnceForACommand() {
    define(numbered(800, "verb \"v%d " + MANY_WORDS + "\" = go;\n") + "method go endmethod");
    shop.play("ann", "for i in [1..200] move(create($toy), $ann); endfor");
    assertThat(ticksOf("perform($ann, $\"w{random(1000000000)}\");")).isLessThan(1_000_000);
  }

  @Test
  void leavingATeamThatSheIsNotOn() {
    String team = shop.wizard("create_team(\"forest\")");
    assertThat(ticksOf("remove_member(" + team + ", $ann);")).isGreaterThan(Ticks.CHANGE_TEAM);
  }

  @Test
  void lookingForCodeToAdoptWhereThereIsNone() {
    shop.load(
        "object $toy with owner = $ann; with author = $ann; %s endobject"
            .formatted(numbered(300, "method m%d endmethod\n")));
    assertThat(ticksOf("adopt($toy);")).isGreaterThan(3_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s;", "$toy.%s();"})
  void lookingForTheNameThatWasMeant(String statement) {
    String name = "n".repeat(56);
    define(numbered(1000, "public num " + name + "%04d;\n"));
    String check = "draft_diagnostics($toy, \"method f " + statement + " endmethod\");";

    long withNoneAsLong = ticksOf(check.formatted("x".repeat(50)));

    assertThat(ticksOf(check.formatted("x".repeat(60)))).isGreaterThan(withNoneAsLong + 100_000);
  }

  @Test
  void longTextFromTheServerIsIndexedWithoutAScan() {
    define(
        """
        any caught, typed;
        verb "note" = note;
        method note
          typed = argstr;
          try raise E_RANGE, argstr; catch code, message (any) caught = message; endtry
        endmethod
        """);
    shop.play("ann", "perform($toy, \"note \" + repeat(\"x\", 1000))");
    assertThat(shop.world.named("toy").get("typed")).isInstanceOf(LongString.class);
    assertThat(shop.world.named("toy").get("caught")).isInstanceOf(LongString.class);
  }
}
