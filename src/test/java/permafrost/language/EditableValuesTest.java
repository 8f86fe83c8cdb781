package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import permafrost.task.Outcome;
import permafrost.value.Container;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.vm.Borrowed;
import permafrost.vm.Builtin;
import permafrost.vm.Limits;
import permafrost.world.World;

/** The assertions that keep a list or map that is edited in place from reaching a second holder. */
class EditableValuesTest {
  private final CoolList editable = CoolList.of(1L).edit(0, 2L);

  /** A faulty built-in. */
  public static final class Leaks {
    private static Object kept = 0L;

    private Leaks() {}

    @Builtin(doc = "Keeps its argument, though it says that it does not.")
    public static void keep(@Borrowed Object value) {
      kept = value;
    }

    @Builtin(doc = "Gives what was kept.")
    public static Object leak() {
      return kept;
    }
  }

  @Test
  void compiledCodeStopsAtAValueThatWasNotFrozen() {
    Sandbox sandbox = new Sandbox(new World(), Limits.STANDARD, List.of(Leaks.class));
    String program =
        "object #1 method main var a = {1}; a[1] = 2; keep(a); return leak(); endmethod endobject";
    assertThatThrownBy(() -> sandbox.run(program)).hasMessageContaining("has escaped");
  }

  @Test
  void noListOrMapTakesOneIn() {
    assertThatThrownBy(() -> CoolList.of(editable)).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> CoolList.EMPTY.append(editable)).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> CoolMap.EMPTY.with(1L, editable)).isInstanceOf(AssertionError.class);
  }

  @Test
  void aPartReadUnderIgnoreIsFrozen() {
    String program =
        """
        object #1
          method main
            ignore E_MAPNF;
            var m = [1 => {1}], l = {{1}};
            m[1][1] = 2;
            l[1][1] = 2;
            var fromMap = m[1], fromList = l[1];
            m[1][1] = 3;
            l[1][1] = 3;
            echo($"{fromMap} {fromList}");
          endmethod
        endobject
        """;
    assertThat(new Sandbox(new World()).run(program)).containsExactly("{2} {2}");
  }

  @Test
  void theyAreFrozenForAWaitACommitAndTheCaller() {
    String program =
        """
        object #1
          list kept = {1};
          method main
            var local = {1};
            local[1] = 2;
            kept[1] = 2;
            sleep(1);
            local[1] = 3;
            return local;
          endmethod
        endobject
        """;
    Sandbox sandbox = new Sandbox(new World());
    Outcome end =
        sandbox.machine.awaitEnd(sandbox.start(sandbox.load(program), "main"), sandbox.clock);
    assertThat(((Outcome.Returned) end).value())
        .isEqualTo(CoolList.of(3L))
        .matches(Container::isFrozen);
  }
}
