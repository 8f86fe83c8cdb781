package permafrost.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static permafrost.embed.EngineTest.codeOf;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import permafrost.value.ErrorCode;

class NativeMethodsTest {
  private static final String SOURCE =
      """
      object $robot
        num steps = 0;
        native method java;
        native method typed(num count, str unit = "m");
        method step steps += 1; return steps; endmethod
        method spin while (1) endwhile endmethod
        method then_divide steps += 1; this.java(); return 1 / args[1]; endmethod
        method catching
          try
            return this.java();
          catch code, message (any)
            return {code, message};
          endtry
        endmethod
      endobject
      object $other native method java; endobject
      """;

  private final Engine engine = new Engine();
  private final NativeMethods natives = engine.natives();
  private final ScriptObject robot = engine.load("robot.cool", SOURCE).get(0);
  private final List<Object> heard = new ArrayList<>();

  @Test
  void aBodyGetsCheckedArgumentsAndItsObject() {
    natives.define("typed", call -> List.of(call.self(), call.getDouble(0), call.arguments()));
    assertThat(robot.call("typed", 2)).isEqualTo(List.of(robot, 2.0, List.of(2L, "m")));
    natives.define("java", call -> call.getString(0));
    assertThat(codeOf(() -> robot.call("java"))).isEqualTo(ErrorCode.E_NARGS);
    assertThatThrownBy(() -> robot.call("java", 1))
        .hasMessageStartingWith("E_ARGTYPE: java: argument 1 must be a str, got the num 1");
  }

  @Test
  void aNameForOneObjectComesBeforeTheGeneralOne() {
    assertThat(codeOf(() -> robot.call("java"))).isEqualTo(ErrorCode.E_METHODNF);
    natives.define("$Robot.JAVA", call -> "robot").define("java", call -> null);
    assertThat(engine.create(robot).call("java")).isEqualTo("robot");
    assertThat(engine.object("other").call("java")).isEqualTo(0L);
    assertThatIllegalArgumentException().isThrownBy(() -> natives.define("robot.java", call -> 0));
  }

  @Test
  void aHostsExceptionIsACoolError() {
    IOException jam = new IOException("jammed");
    natives.define(
        "java",
        call -> {
          throw jam;
        });
    assertThat(robot.call("catching"))
        .isEqualTo(List.of(ErrorCode.E_INTERNAL, "native method java failed: " + jam));
    assertThatThrownBy(() -> robot.call("then_divide", 1)).cause().isSameAs(jam);
    assertThat(robot.get("steps")).isEqualTo(0L);

    natives.define(
        "java",
        call -> {
          throw new ScriptException(ErrorCode.E_RANGE, "too far");
        });
    assertThat(robot.call("catching")).isEqualTo(List.of(ErrorCode.E_RANGE, "too far"));
  }

  @Test
  void anEffectRunsOnlyOnCommit() {
    natives.defineEffect("java", call -> heard.add(call.self().get("steps")));
    assertThat(codeOf(() -> robot.call("then_divide", 0))).isEqualTo(ErrorCode.E_DIV);
    robot.call("then_divide", 1);
    assertThat(heard).containsExactly(1L);
  }

  @Test
  void aFailingEffectIsReportedAndTheNextStillRuns() {
    engine.onFailure(heard::add);
    natives.defineEffect("java", call -> heard.add(call.getLong(0)));
    engine.eval("$robot.java(); $robot.java(2);");
    assertThat(heard).hasSize(2).endsWith(2L);
    assertThat(heard.get(0)).asString().contains("argument 1 is missing");
  }

  @Test
  void aCallBackIsPartOfTheSameTransaction() {
    natives.define("java", call -> heard.add(call.self().call("step")));
    assertThat(codeOf(() -> robot.call("then_divide", 0))).isEqualTo(ErrorCode.E_DIV);
    assertThat(heard).containsExactly(2L);
    assertThat(robot.get("steps")).isEqualTo(0L);
  }

  @Test
  void aCallBackSpendsTheSameTicksAndNoCatchStopsThat() {
    natives.define("java", call -> call.self().call("spin"));
    assertThat(codeOf(() -> robot.call("catching"))).isEqualTo(ErrorCode.E_TICKS);
  }

  @Test
  void endlessRecursionThroughJavaRollsBack() {
    natives.define("java", call -> call.self().call("then_divide", 1));
    assertThat(codeOf(() -> robot.call("then_divide", 1))).isEqualTo(ErrorCode.E_MAXREC);
    assertThat(robot.call("step")).isEqualTo(1L);
  }

  @Test
  void anIdleFunctionIsCompletedLaterFromAnyThread() {
    CompletableFuture<Integer> arrival = new CompletableFuture<>();
    natives.defineIdle("java", call -> arrival);
    CompletableFuture<Object> slice = robot.start("catching");
    engine.advance(Duration.ofDays(1));
    CompletableFuture.runAsync(() -> arrival.complete(7)).join();
    assertThat(slice).isNotDone();
    engine.advance(Duration.ZERO);
    assertThat(slice).isCompletedWithValue(7L);
  }

  @Test
  void anIdleFunctionWithATimeLimitRaisesWhenItIsUp() {
    natives.defineIdle("java", Duration.ofSeconds(5), call -> new CompletableFuture<>());
    CompletableFuture<Object> slice = robot.start("catching");
    engine.advance(Duration.ofSeconds(4));
    assertThat(slice).isNotDone();
    engine.advance(Duration.ofSeconds(1));
    assertThat(slice)
        .isCompletedWithValue(
            List.of(ErrorCode.E_TIMEOUT, "native method java did not answer in time"));
  }

  @Test
  void anIdleFunctionThatFailsRaisesInItsCaller() {
    natives.defineIdle(
        "java",
        call -> CompletableFuture.failedFuture(new ScriptException(ErrorCode.E_TIMEOUT, "lost")));
    CompletableFuture<Object> slice = robot.start("catching");
    engine.advance(Duration.ZERO);
    assertThat(slice).isCompletedWithValue(List.of(ErrorCode.E_TIMEOUT, "lost"));
  }

  @Test
  void anIdleFunctionDoesNotStartForAnUndoneWaitNorWakeAnEndedTask() {
    CompletableFuture<Integer> arrival = new CompletableFuture<>();
    natives.defineIdle("java", call -> heard.add("started") ? arrival : null);
    assertThat(codeOf(() -> robot.call("java"))).isEqualTo(ErrorCode.E_PERM);
    assertThat(heard).isEmpty();

    ScriptObject child = engine.create(robot);
    CompletableFuture<Object> slice = child.start("java");
    child.destroy();
    arrival.complete(1);
    engine.advance(Duration.ZERO);
    assertThat(heard).containsExactly("started");
    assertThatThrownBy(slice::join).cause().hasMessageStartingWith("E_TERM");
  }
}
