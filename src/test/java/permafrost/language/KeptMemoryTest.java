package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import permafrost.source.Workshop;
import permafrost.testing.Seeds;
import permafrost.world.Quota;

/** Whatever a programmer makes the engine keep is charged to her, or is within a fixed bound. */
class KeptMemoryTest {
  private static final long QUOTA = 1 << 20;

  /** The heap that the server reckons with for a byte as quotas count it. */
  private static final int HEAP_PER_BYTE = 8;

  /** The caches of the world, its patterns and the shelves of one player's history. */
  private static final long SHARED_BYTES = 12 << 20;

  private static final int ROUNDS = 30;

  private static final String WORLD =
      """
      object $press
        list notes;
        method mint return clone(); endmethod
        method note(value) notes = {@notes, value}; endmethod
        method name(word) setvar(word, 1); endmethod
        method later(value) at (time() + 99999) notes = value; endat endmethod
      endobject
      """;

  private static final String TOOLS =
      """
      list hoard;
      method keep(value) hoard = {@hoard, value}; endmethod
      method fresh return $"n{random(1000000000)}"; endmethod
      method text(size) return this.fresh + repeat("€", size); endmethod
      method coded var o = create({}); compile(o, "f", "return 1;"); return o; endmethod
      method hog(n)
        sleep(n ? 0 : 99999);
        eval($"this.hog({n - 1}); /*{this.text(50000)}*/");
      endmethod
      method hold(value) at (time() + 99999) this.keep(value); endat endmethod
      """;

  /** Ways to make the engine keep something. Each is run many times, with N a random size. */
  private static final List<String> HOARDS =
      List.of(
          // Values, in the forms that take most room for their size.
          "var l = {}; for i in [1..N * 50] l = {@l, tostr(i % 10) + \"\"}; endfor this.keep(l);",
          "var l = {}; for i in [1..N * 10] l = {@l, [i * 1000 => 0.5]}; endfor this.keep(l);",
          "var s = this.text(N * 200) + \"x\"; toupper(s); this.keep(s);",
          "var l = {}; for i in [1..N] var o = create({}); destroy(create({o, this})); destroy(o);"
              + " l = {@l, o}; endfor this.keep(l);",
          "var l = {}; for i in [1..N * 10] l = {@l, toobj(\"#1@far_away_\" + this.fresh)}; endfor"
              + " this.keep(l);",
          // Code, compiled.
          "for i in [1..N / 2] isolated(this.coded, \"f\"); endfor",
          "var o = create({}); compile(o, \"f\", repeat(\"this.location; args;\", N));"
              + " isolated(o, \"f\");",
          // Waiting tasks, and the code that only they keep.
          "at (0) this.hog(N / 25); endat",
          "compile(this, \"nap\", $\"at (time() + 99999) endat /*{this.text(25000)}*/\");"
              + " isolated(this, \"nap\");",
          "this.hold(this.text(900000)); kill(tasks()[lengthof(tasks())][\"id\"]);",
          "at (0) for i in [1..100] lock(tostr(i) + this.fresh); endfor sleep(99999); endat",
          "var o = this.coded; compile(o, \"unknown_command\", \"this.f();\"); compile(o, \"f\", \"at (time() + 99999) endat\");"
              + " perform(o, this.text(400000));",
          // Caches.
          "for k in [1..10] var o = this.coded; for i in [1..30] setvar(o, this.fresh, 1);"
              + " for j in [1..N] has_var(o, tostr(j)); endfor endfor endfor",
          "for k in [1..20] var o = this.coded; for i in [1..N * 3] isolated(o, tostr(i));"
              + " o.call_verb(tostr(i)); endfor endfor",
          "var o = this.coded; for i in [1..30] var w = this.fresh + repeat(\"w\", 90000);"
              + " setvar(o, w, 1); rm_var(o, w); endfor",
          "var o = this.coded; compile(o, \"g\", $\"/*{this.text(50000)}*/\");"
              + " for i in [1..2] compile(this, this.fresh, \"args[1].g();\"); endfor destroy(o);",
          "regex_match(\"a\", repeat(\"\\\\pL\", 320) + this.fresh);",
          // A wizard's open methods.
          "for i in [1..N * 100] $press.mint(); endfor",
          "$press.note(this.text(100000)); $press.mint().note(this.text(500000));",
          "$press.name(this.fresh + repeat(\"w\", 1500000));",
          "$press.later(this.text(800000));");

  /** Each hoard alone, so that none hides behind another's charges, and then mixtures. */
  static Stream<List<String>> programs() {
    Random random = Seeds.random(14);
    Stream<List<String>> mixtures =
        Stream.generate(() -> random.ints(4, 0, HOARDS.size()).mapToObj(HOARDS::get).toList());
    return Stream.concat(HOARDS.stream().map(List::of), mixtures.limit(4));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void theHeapKeptGoesWithWhatWasCharged(List<String> hoards) {
    Random random = Seeds.random(hoards.hashCode());
    Workshop workshop = Workshop.withPlayers();
    workshop.load(WORLD);
    workshop.machine.vm().random().setSeed(random.nextLong());
    workshop.world.quotas().setDefault(Quota.BYTES, QUOTA);
    assertThat(workshop.program("ann", "this", TOOLS)).isEqualTo("{}");
    workshop.play("ann", "at (time() + 9999) endat"); // Those that end behind it stay in the queue.
    long before = heapInUse();

    for (int round = 0; round < ROUNDS; round++) {
      String size = String.valueOf(50 + random.nextInt(50));
      String code = hoards.get(random.nextInt(hoards.size())).replace("N", size);
      String result = workshop.as("ann", code);
      assertThat(result).as(code).matches("-?\\d+|raised E_QUOTA|\".*|\\{.*");
      workshop.clock.advanceTo(workshop.clock.getAsLong() + 1, workshop.machine.scheduler());
      workshop.shown.clear();
    }

    long kept = heapInUse() - before;
    long charged = workshop.world.quotas().used(workshop.world.named("ann"), Quota.BYTES);
    assertThat(charged).isLessThanOrEqualTo(QUOTA);
    assertThat(kept).isLessThan(HEAP_PER_BYTE * charged + SHARED_BYTES);
  }

  private static long heapInUse() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
