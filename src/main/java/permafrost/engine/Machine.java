package permafrost.engine;

import static permafrost.value.ErrorCode.E_TIMEOUT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import permafrost.builtin.Memo;
import permafrost.builtin.Patterns;
import permafrost.builtin.Promotions;
import permafrost.builtin.Topics;
import permafrost.command.Dispatcher;
import permafrost.peer.Peers;
import permafrost.task.ManualClock;
import permafrost.task.Outcome;
import permafrost.task.Scheduler;
import permafrost.task.Terminal;
import permafrost.task.Wait;
import permafrost.vm.Builtins;
import permafrost.vm.Failure;
import permafrost.vm.Vm;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.world.World;

/**
 * The parts of an engine, wired around one world. The server, the command line and the public API
 * each drive one, from a single thread.
 */
public final class Machine {
  private final List<Class<?>> topics = new ArrayList<>(Topics.ALL);
  private final Vm vm;
  private final Scheduler scheduler;
  private final Dispatcher dispatcher;
  private final Peers peers;
  private boolean peersAreNext;

  /**
   * Takes up the world's stored tasks, whose code may call any built-in. Call {@link #complete}
   * next.
   *
   * @param clock the time in milliseconds since 1970
   * @param moreTopics the classes that declare the built-ins of later layers
   */
  public Machine(
      World world,
      Budgets budgets,
      LongSupplier clock,
      Terminal terminal,
      List<Class<?>> moreTopics) {
    topics.addAll(moreTopics);
    vm = new Vm(world, new CoolCompiler(), new Builtins(topics), budgets.limits());
    scheduler = new Scheduler(vm, clock, terminal);
    budgets.quotas().forEach(world.quotas()::setDefault);
    scheduler.pacing().setRates(budgets.outputRate(), budgets.journalRate());
    dispatcher = new Dispatcher(vm, scheduler);
    peers = new Peers(world, scheduler);
    vm.services()
        .add(
            scheduler,
            scheduler.output(),
            scheduler.faults(),
            dispatcher,
            peers,
            new Promotions(world, scheduler),
            new Memo(world.transaction()),
            new Patterns());
  }

  /**
   * Ends the assembly with the services of later layers, which can only be made from the machine.
   *
   * @throws IllegalStateException if any built-in still lacks a service
   */
  public void complete(Object... services) {
    vm.services().add(services);
    topics.forEach(vm.services()::requireFor);
  }

  public World world() {
    return vm.world();
  }

  public Vm vm() {
    return vm;
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  public Peers peers() {
    return peers;
  }

  public Dispatcher dispatcher() {
    return dispatcher;
  }

  /** Does a piece of the work of tasks or of links, by turns. Says whether there was any. */
  public boolean runBackground() {
    peersAreNext = !peersAreNext;
    return (peersAreNext && peers.runNext()) || scheduler.runBackground() || peers.runNext();
  }

  /** The host's time at which {@link #runBackground} may next have work. */
  public long nextDue() {
    return Math.min(scheduler.nextDue(), peers.nextDue());
  }

  /**
   * Gives the end of the task whose first slice had this outcome, moving the clock on for as long
   * as it waits. A task that nothing could ever wake fails with E_TIMEOUT.
   */
  public Outcome awaitEnd(Outcome first, ManualClock clock) {
    if (!(first instanceof Outcome.Waiting waiting)) {
      return first;
    }
    List<Outcome> end = new ArrayList<>(1);
    scheduler.watch(waiting.taskId(), end::add);
    while (end.isEmpty()) {
      if (!clock.step(Wait.NEVER, scheduler)) {
        return new Outcome.Failed(
            new Failure(E_TIMEOUT, "the task waits for what can never come", List.of(), false));
      }
    }
    return end.get(0);
  }
}
