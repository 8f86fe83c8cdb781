package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import permafrost.task.Outcome;
import permafrost.value.Literals;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** A failed slice leaves the world as it was, down to what its caches answer. */
class RollbackTest {
  /** Each is tried with two objects for A and B, and may well fail. */
  private static final List<String> CHANGES =
      List.of(
          "A.bump();",
          "setvar(A, \"n\", 7); setvar(B, \"fresh\", {A});",
          "rm_var(A, \"n\");",
          "move(A, B);",
          "move(create({A, B}), A);",
          "destroy(A);",
          "chparents(A, {B});",
          "compile(A, \"who\", \"return B;\");",
          "rm_method(A, \"who\");",
          "add_verb(A, \"poke\", \"\", \"who\");",
          "publish(A, 1); set_owner(A, B);",
          "set_role(A, \"builder\"); set_quota(A, \"tasks\", 5);",
          "A.later();",
          "A.stir();",
          "A.ring();",
          "kill(tasks(A)[1][\"id\"]);",
          "isolated(A, \"stumble\"); isolated(B, \"bump\");",
          "echo(\"undone\");",
          "this.survey();");

  private static final String WORLD =
      """
      object #1
        num n = 1;
        list l = {1, 2};
        map m;
        method who return "one"; endmethod
        method bump n += 1; l[1] = n; l = {@l, n}; m[n] = l; endmethod
        method stumble this.bump(); raise E_DIV; endmethod
        method later at (0) lock("door"); wait_event("bell"); endat endmethod
        method ring signal("bell"); endmethod
        method stir state busy; endmethod
        state busy begin: sleep(100); endstate
      endobject
      object #2 parents #1; endobject
      object #3 parents #1; n = 3; method who return "three"; endmethod endobject
      object #4 parents #2, #3; endobject
      object #5
        method survey
          ignore E_METHODNF, E_VARNF;
          var seen = {tasks(), world_stats()["objects"]};
          for id in [1..20]
            var o = toobj(id);
            if (valid(o) && o != this)
              seen = {@seen, {o, vars(o), methods(o), verbs(o), ancestors(o), children(o)}};
              seen = {@seen, {owner(o), role(o), usage(o), is_published(o), current_state(o)}};
              seen = {@seen, {location(o), contents(o), o.who, o.call_verb("poke")}};
              seen = {@seen, {getvar(o, "n"), getvar(o, "l"), getvar(o, "m")}};
            endif
          endfor
          return seen;
        endmethod
        method prepare %s endmethod
        method attempt %s %s endmethod
      endobject
      """;

  @Provide
  Arbitrary<String> changes() {
    Arbitrary<String> objects = Arbitraries.of("#1", "#2", "#3", "#4", "#6");
    return Combinators.combine(Arbitraries.of(CHANGES), objects, objects)
        .as((change, a, b) -> change.replace("A", a).replace("B", b))
        .list()
        .ofMinSize(1)
        .ofMaxSize(12)
        .map(RollbackTest::eachInItsOwnTry);
  }

  private static String eachInItsOwnTry(List<String> changes) {
    return changes.stream()
        .map(change -> "try " + change + " catch (any) endtry")
        .collect(Collectors.joining("\n"));
  }

  @Provide
  Arbitrary<String> failures() {
    return Arbitraries.of("raise E_PERM;", "while (1) endwhile", "#99.missing();");
  }

  @Property(seed = "1", tries = 120, edgeCases = EdgeCasesMode.NONE)
  void aFailedSliceLeavesNoTrace(
      @ForAll("changes") String kept,
      @ForAll("changes") String undone,
      @ForAll("failures") String failure) {
    Sandbox sandbox = new Sandbox(new World());
    WorldObject tester = sandbox.load(WORLD.formatted(kept, undone, failure));
    assertThat(sandbox.start(tester, "prepare")).isInstanceOf(Outcome.Returned.class);
    sandbox.clock.advanceTo(1000, sandbox.machine.scheduler());
    String before = survey(sandbox, tester);
    sandbox.output.clear();

    assertThat(sandbox.start(tester, "attempt")).isInstanceOf(Outcome.Failed.class);
    sandbox.clock.advanceTo(2000, sandbox.machine.scheduler());

    assertThat(survey(sandbox, tester)).isEqualTo(before);
    assertThat(sandbox.output).isEmpty();
  }

  private static String survey(Sandbox sandbox, WorldObject tester) {
    Outcome outcome = sandbox.start(tester, "survey");
    assertThat(outcome).isInstanceOf(Outcome.Returned.class);
    return Literals.print(((Outcome.Returned) outcome).value());
  }
}
