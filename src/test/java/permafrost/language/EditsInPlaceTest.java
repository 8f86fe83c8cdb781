package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import permafrost.task.Outcome;
import permafrost.value.CoolList;
import permafrost.value.Totals;
import permafrost.vm.Limits;
import permafrost.world.World;

/**
 * Nothing can tell that an assignment to an element is made in place. Each random program is run as
 * it is, and again with every such assignment written as the making of a new value.
 */
class EditsInPlaceTest {
  private static final String PROGRAM =
      """
      object #1
        any held = 0, shown = 0;

        method fresh
          var rows = {}, names = [];
          for i in [1..40]
            rows = {@rows, i %% 2 ? {{0, 0}, 1} : [1 => {0, 0}, 2 => 0]};
            names[i] = [1 => [1 => 0], 2 => {0, 0}];
          endfor
          return args[1] ? rows : names;
        endmethod

        method with(whole, list path, value)
          var part = path[2..] ? this.with(whole[path[1]], path[2..], value) : value;
          if (typeof(whole) == MAP)
            return map_merge(whole, [path[1] => part]);
          endif
          return listinsert(listdelete(whole, path[1]), part, path[1]);
        endmethod

        method attempt(num fails)
          %s
          return 1 / !fails;
        endmethod

        method main
          var local = this.fresh(1), kept = {}, part = 0;
          held = this.fresh(0);
          %s
          return {local, held, shown, kept, part};
        endmethod
      endobject

      object #2 parents #1; endobject
      """;

  @Property(seed = "9", tries = 60)
  void anEditInPlaceActsAsACopyWould(@ForAll long seed) {
    List<Object> inPlace = run(new Writer(seed, /* copies= */ false).program());
    List<Object> copied = run(new Writer(seed, /* copies= */ true).program());
    assertThat(inPlace).isEqualTo(copied);
  }

  private static String element(List<String> place) {
    return place.get(0)
        + place.stream().skip(1).map(index -> "[" + index + "]").collect(Collectors.joining());
  }

  /** All that a program shows, with the totals that quotas would see. */
  private static List<Object> run(String source) {
    Sandbox sandbox = new Sandbox(new World(), Limits.STANDARD);
    Outcome first = sandbox.start(sandbox.load(source), "main");
    Outcome end = sandbox.machine.awaitEnd(first, sandbox.clock);
    assertThat(end).as(source).isInstanceOf(Outcome.Returned.class);
    List<Object> seen = new ArrayList<>(sandbox.output);
    seen.removeIf(line -> !line.equals("refused") && !line.toString().startsWith("="));
    for (Object value : (CoolList) ((Outcome.Returned) end).value()) {
      seen.add(List.of(value, Totals.of(value)));
    }
    return seen;
  }

  private static final class Writer {
    private final Random random;
    private final boolean copies;

    Writer(long seed, boolean copies) {
      this.random = new Random(seed);
      this.copies = copies;
    }

    String program() {
      String attempt = guarded(assign(place("held", 1), "{fails}"));
      StringBuilder main = new StringBuilder();
      for (int i = 0; i < 40; i++) {
        main.append(guarded(statement()));
      }
      return PROGRAM.formatted(attempt, main);
    }

    private static String guarded(String statement) {
      return "try " + statement + " catch code (any) echo(\"refused\"); endtry\n";
    }

    private String statement() {
      String variable = pick("local", "held", "held", "part");
      String part = element(place(variable, 0));
      List<String> place = place(variable, 1);
      return switch (random.nextInt(24)) {
        case 0 -> "kept = {@kept, " + part + "};";
        case 1, 2 -> pick("part", "shown") + " = " + part + ";";
        case 3 -> "part = map_get(" + variable + ", " + pick("1", "2") + ", 0);";
        case 4 -> "for each in (" + part + ") part = each; break; endfor";
        case 5 -> "isolated(this, \"attempt\", " + random.nextInt(2) + ");";
        case 6 -> pick("sleep(0);", "kept = {@kept, getvar(this, \"held\")};");
        case 7 -> "echo(\"=\" + tostr(lengthof(" + variable + ")) + toliteral(" + part + "));";
        case 8 -> assign(place, part);
        case 9, 10, 11 -> assign(place, element(place) + " + 1");
        case 12 -> reassign(variable, "map_delete(%s, " + pick("2", "40", "41") + ")");
        case 13 -> reassign(variable, "listassign(%s, " + part + ", " + pick("2", "40") + ")");
        case 14 ->
            "kept = {@kept, " + pick("map_delete(held, 2)", "listassign(local, 5, 2)") + "};";
        case 15 -> "shown = " + pick("map_delete(held, 3)", "listassign(local, 6, 3)") + ";";
        default -> assign(place, pick("7", "\"text\"", "{8, {9}}", "[1 => 2]"));
      };
    }

    private String assign(List<String> place, String value) {
      if (!copies) {
        return element(place) + " = " + value + ";";
      }
      String path = String.join(", ", place.subList(1, place.size()));
      return "%s = this.with(%<s, {%s}, %s);".formatted(place.get(0), path, value);
    }

    /** A call on {@code x} that is assigned to {@code x}, or if it copies, on {@code {x}[1]}. */
    private String reassign(String variable, String call) {
      return variable + " = " + call.formatted(copies ? "{" + variable + "}[1]" : variable) + ";";
    }

    private List<String> place(String variable, int leastIndexes) {
      List<String> place = new ArrayList<>(List.of(variable));
      for (int i = leastIndexes + random.nextInt(3); i > 0; i--) {
        place.add(place.size() == 1 ? pick("1", "1", "2", "40", "41") : pick("1", "1", "2"));
      }
      return place;
    }

    private String pick(String... choices) {
      return choices[random.nextInt(choices.length)];
    }
  }
}
