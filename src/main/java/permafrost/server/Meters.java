package permafrost.server;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.ClassLoaderMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import permafrost.game.Game;
import permafrost.store.Store;

/** The meters of {@code /metrics}. Each is read when scraped, so play does no work for them. */
final class Meters {
  private static final String PREFIX = "permafrost.";

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  private final Game game;
  private final Store store;
  private final long worldThreadId;

  Meters(Game game, Store store, long worldThreadId) {
    this.game = game;
    this.store = store;
    this.worldThreadId = worldThreadId;
    measureWorld();
    measureStore();
    LinkMeters.register(registry, game.machine().peers());
    measureJvm();
  }

  String scrape() {
    return registry.scrape();
  }

  private void measureWorld() {
    gauge("connections", "Open connections, logged in or not", () -> game.census().connections());
    gauge("players", "Players who are connected", () -> game.census().players());
    gauge("objects", "Objects in the world", () -> game.census().objects());
    gauge("tasks", "Tasks that are waiting", () -> game.census().tasks());
    counter("commands", "Commands typed by players", () -> game.census().commands());
    counter("slices", "Slices of tasks that have run", () -> game.census().slices());
    counter("slices.failed", "Slices that were rolled back", () -> game.census().failedSlices());
    counter("world.cpu.seconds", "Processor time of the world thread", this::worldSeconds);
  }

  private double worldSeconds() {
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(worldThreadId) / 1e9;
  }

  private void measureStore() {
    counter("journal.commits", "Commits written to the journal", () -> store.stats().commits());
    counter("journal.bytes", "Bytes written to the journal", () -> store.stats().bytes());
    counter("snapshots", "Snapshots written", () -> store.stats().snapshots());
    gauge("journal.backlog", "Commits and replies awaiting a sync", () -> store.stats().backlog());
    FunctionTimer.builder(
            PREFIX + "journal.sync",
            store,
            same -> same.stats().syncs(),
            same -> same.stats().syncNanos(),
            TimeUnit.NANOSECONDS)
        .description("Writing and syncing a group of commits")
        .register(registry);
  }

  private void measureJvm() {
    new JvmMemoryMetrics().bindTo(registry);
    new JvmGcMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new ClassLoaderMetrics().bindTo(registry); // Every compiled method is a class.
    new ProcessorMetrics().bindTo(registry);
    new FileDescriptorMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
  }

  private void gauge(String name, String description, DoubleSupplier value) {
    Gauge.builder(PREFIX + name, value::getAsDouble).description(description).register(registry);
  }

  private void counter(String name, String description, DoubleSupplier value) {
    // Micrometer holds the measured object weakly, so that must be one that lasts.
    FunctionCounter.builder(PREFIX + name, this, same -> value.getAsDouble())
        .description(description)
        .register(registry);
  }
}
