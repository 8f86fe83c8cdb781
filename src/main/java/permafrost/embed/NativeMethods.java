package permafrost.embed;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import permafrost.engine.Machine;
import permafrost.lang.Names;
import permafrost.task.HostCalls;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Frame;
import permafrost.vm.Natives;
import permafrost.vm.OutOfTicks;
import permafrost.world.Routine;

/**
 * The Java bodies of the methods that source declares as {@code native method NAME;}.
 *
 * <p>A name is {@code "flip_x"}, for a native method of that name on any object, or {@code
 * "$ball.flip_x"}, for the one that {@code $ball} declares, which comes first. Case is ignored, and
 * a later definition replaces an earlier. Bodies run on the engine's thread. A {@link
 * ScriptException} from one raises its error in the caller, and any other exception raises
 * E_INTERNAL.
 */
public final class NativeMethods {
  /** The Java side of a native method. */
  @FunctionalInterface
  public interface Body<T extends @Nullable Object> {
    T run(Call call) throws Exception;
  }

  private static final String ANY_OBJECT = "";
  private static final Duration PLUGIN_LIMIT = Duration.ofMinutes(1);

  private interface Definition {
    Object run(Frame frame, Call call);
  }

  private final Bridge bridge;
  private final Executor engineThread;
  private final Duration usualLimit;

  /** By the folded name of the method, and then of the object. */
  private final Map<String, Map<String, Definition>> definitions = new HashMap<>();

  /** For a server's plugins. {@code server.Plugins} calls it by reflection. */
  NativeMethods(Machine machine, Executor engineThread) {
    this(new Bridge(machine), engineThread, PLUGIN_LIMIT);
  }

  /** For an embedder, who moves the clock herself and so is given no time limit. */
  NativeMethods(Bridge bridge, Executor engineThread) {
    this(bridge, engineThread, ChronoUnit.FOREVER.getDuration());
  }

  private NativeMethods(Bridge bridge, Executor engineThread, Duration usualLimit) {
    this.usualLimit = usualLimit;
    this.bridge = bridge;
    this.engineThread = engineThread;
    bridge.vm().setNatives(this::call);
  }

  /**
   * Defines a method that runs at once and returns a value, or null for 0. What it does outside the
   * engine cannot be undone, so put that in {@link Call#onCommit}.
   */
  public NativeMethods define(String name, Body<? extends @Nullable Object> body) {
    return add(name, (frame, call) -> guarded(frame, () -> toResult(body.run(call))));
  }

  /** Defines a method that returns 0 at once, and runs its body as {@link Call#onCommit} does. */
  public NativeMethods defineEffect(String name, Consumer<Call> effect) {
    return add(
        name,
        (frame, call) -> {
          call.onCommit(() -> effect.accept(call));
          return 0L;
        });
  }

  /**
   * Defines an idle function: a method in which the task waits, as in {@code sleep}, while other
   * code runs. The body starts once the wait has committed, as an effect does. Any thread may
   * complete the stage that it returns, and the task then goes on with that value or exception. In
   * a plugin, the task gets E_TIMEOUT if that takes over a minute.
   */
  public NativeMethods defineIdle(String name, Body<? extends CompletionStage<?>> body) {
    return defineIdle(name, usualLimit, body);
  }

  /** Defines an idle function whose task gets E_TIMEOUT once it has waited for so long. */
  public NativeMethods defineIdle(
      String name, Duration limit, Body<? extends CompletionStage<?>> body) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException("The time limit of " + name + " must be positive");
    }
    double seconds = limit.getSeconds() + limit.getNano() / 1e9;
    HostCalls hostCalls = bridge.scheduler().hostCalls();
    return add(
        name,
        (frame, call) -> {
          String lateness = "native method " + call.method() + " did not answer in time";
          return hostCalls.await(
              frame, seconds, lateness, call.bytes(), pending -> startIdle(pending, body, call));
        });
  }

  private NativeMethods add(String name, Definition definition) {
    int dot = name.indexOf('.');
    String method = name.substring(dot + 1);
    String object = name.startsWith("$") && dot > 0 ? name.substring(1, dot) : ANY_OBJECT;
    if (!Names.isWellFormed(method) || (dot >= 0 && !Names.isWellFormed(object))) {
      throw new IllegalArgumentException("Not a name such as flip_x or $ball.flip_x: " + name);
    }
    definitions
        .computeIfAbsent(Strings.fold(method), key -> new LinkedHashMap<>())
        .put(Strings.fold(object), definition);
    return this;
  }

  private Object call(Frame frame, Object[] arguments) {
    frame.slice().charge(Ticks.NATIVE_CALL);
    for (Object argument : arguments) {
      frame.slice().chargeText(Values.footprint(argument));
    }
    return find(frame.routine()).run(frame, new Call(bridge, frame, arguments));
  }

  private Definition find(Routine routine) {
    Map<String, Definition> byObject = definitions.getOrDefault(routine.key(), Map.of());
    for (Map.Entry<String, Definition> entry : byObject.entrySet()) {
      String object = entry.getKey();
      if (!object.isEmpty() && routine.definer().equals(bridge.world().named(object))) {
        return entry.getValue();
      }
    }
    Definition general = byObject.get(ANY_OBJECT);
    if (general == null) {
      throw Natives.missing(routine);
    }
    return general;
  }

  private static Object guarded(Frame frame, Callable<Object> body) {
    try {
      return body.call();
    } catch (OutOfTicks spent) {
      throw spent;
    } catch (Exception | LinkageError | AssertionError thrown) {
      frame.slice().charge(Ticks.NATIVE_EXCEPTION);
      throw HostError.of(frame.routine().name(), thrown);
    }
  }

  private void startIdle(
      HostCalls.Pending pending, Body<? extends CompletionStage<?>> body, Call call) {
    CompletionStage<?> stage;
    try {
      stage = Objects.requireNonNull(body.run(call), "an idle function must return a stage");
    } catch (Exception | LinkageError | AssertionError thrown) {
      stage = CompletableFuture.failedFuture(thrown);
    }
    var unused =
        stage
            .thenApply(this::toResult)
            .exceptionally(thrown -> HostError.of(call.method(), thrown))
            .thenAcceptAsync(pending::finish, engineThread);
  }

  private Object toResult(@Nullable Object result) {
    return result == null ? 0L : bridge.values().toCool(result);
  }
}
