package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_TICKS;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.task.Outcome;
import permafrost.value.CoolError;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Limits;
import permafrost.vm.Slice;
import permafrost.world.World;

/** A built-in that charges far too little still cannot hold the world for long. */
public class UnderpricedWorkTest {
  private static final AtomicLong CALLS = new AtomicLong();

  /** Each spends so many microseconds of processor time, and charges nothing. */
  public static final class Dawdlers {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private Dawdlers() {}

    @Builtin
    public static void dawdle(Frame frame, long micros) {
      spend(micros);
    }

    @Builtin
    public static String dawdleAndAnswer(Slice slice, long micros) {
      spend(micros);
      return "";
    }

    @Builtin
    public static long dawdleAndFail(long micros) {
      spend(micros);
      throw new CoolError(E_RANGE, "it fails");
    }

    private static void spend(long micros) {
      CALLS.incrementAndGet();
      long end = THREADS.getCurrentThreadCpuTime() + 1000 * micros;
      while (THREADS.getCurrentThreadCpuTime() < end) {
        Thread.onSpinWait();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "dawdle(%d);, 20",
    "dawdle_and_answer(%d);, 20",
    "try dawdle_and_fail(%d); catch (any) endtry, 500"
  })
  void itsTimeIsChargedInTicks(String statement, int micros) {
    long callsThatTheTicksBuy = callsInOneBudget(statement.formatted(0));

    assertThat(callsInOneBudget(statement.formatted(micros))).isLessThan(callsThatTheTicksBuy / 2);
  }

  @Test
  void theCallerOfAnIsolatedOneDoesNotPayWhatItCouldNot() {
    Limits limits = Limits.STANDARD.withTicks(1_000_000);
    Sandbox sandbox = new Sandbox(new World(), limits, List.of(Dawdlers.class));
    String source =
        """
        object #1
          method hog while (1) dawdle(80); endwhile endmethod
          method main
            var result = isolated(this, "hog");
            for i in [1..20000] dawdle_and_answer(0); endfor
            echo(toliteral(result));
          endmethod
        endobject
        """;

    assertThat(sandbox.run(source)).containsExactly("E_TICKS");
  }

  private static long callsInOneBudget(String statement) {
    Limits limits = Limits.STANDARD.withTicks(500_000);
    Sandbox sandbox = new Sandbox(new World(), limits, List.of(Dawdlers.class));
    String source = "object #1 method main while (1) %s endwhile endmethod endobject";
    CALLS.set(0);

    Outcome end = sandbox.start(sandbox.load(source.formatted(statement)), "main");

    assertThat(((Outcome.Failed) end).failure().code()).isEqualTo(E_TICKS);
    return CALLS.get();
  }
}
