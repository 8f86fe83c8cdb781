package permafrost.task;

import static permafrost.value.ErrorCode.E_PERM;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import permafrost.value.ErrorCode;
import permafrost.vm.Failure;
import permafrost.vm.Traceback;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Tells people of failures: a traceback for the authors of the code, one plain sentence for the
 * player. It is kept among the authors' {@link Faults}, and logged if none of them is connected.
 */
public final class Reporter {
  /** Anyone can make another's code fail, so there is a bound on what its author must read. */
  private static final int REPORTS_PER_PERIOD = 10;

  private static final Duration PERIOD = Duration.ofSeconds(10);

  private final World world;
  private final PlayerOutput output;
  private final Faults faults;
  private final PeriodCounts reports;
  private final Set<WorldObject> toldInSlice = new HashSet<>();
  private @Nullable Job slice;

  Reporter(World world, PlayerOutput output, Faults faults, LongSupplier clock) {
    this.world = world;
    this.output = output;
    this.faults = faults;
    this.reports = new PeriodCounts(PERIOD, clock);
  }

  /** Reports the failure of a task that had waited. */
  void report(Failure failure, Job job) {
    if (job.origin == Job.Origin.COMMAND) {
      if (!tellAuthors(failure, job.player)) {
        tellPlayer(failure, job.player);
      }
    } else {
      tellAuthors(failure, null, job.self.owner());
    }
  }

  /**
   * Sends the traceback to each author in it and to these others; for a team, to its members.
   *
   * @param typist the player whose command failed, if any
   * @return whether she was among them
   */
  public boolean tellAuthors(Failure failure, @Nullable WorldObject typist, WorldObject... others) {
    world.transaction().onCommit(() -> keep(failure, typist, others));
    Set<WorldObject> authors = new LinkedHashSet<>(Arrays.asList(others));
    failure.calls().forEach(call -> authors.add(call.routine().maintainer()));
    if (typist != null
        && typist.role().includes(Role.PROGRAMMER)
        && authors.removeIf(typist::isOn)) {
      // She is trying out her team's code, which her colleagues need not watch.
      authors.add(typist);
    }
    Set<WorldObject> readers = connectedStaffOf(authors);
    for (WorldObject reader : readers) {
      if (reader.equals(typist) || admitsReportTo(reader)) {
        show(failure, reader);
      }
    }
    if (readers.isEmpty()) {
      log(failure);
    }
    return readers.contains(typist);
  }

  /** A slip in what she has just typed after {@code ;} is not kept, nor blamed on the core. */
  private void keep(Failure failure, @Nullable WorldObject typist, WorldObject... others) {
    Set<WorldObject> authors = new LinkedHashSet<>(Arrays.asList(others));
    boolean isInTypedCode = false;
    for (Traceback.Call call : failure.calls()) {
      Routine routine = call.routine();
      if (routine.form() == Routine.Form.EVALUATION && routine.author().equals(typist)) {
        isInTypedCode = true;
        break; // The calls outside it only handed her line to eval.
      }
      authors.add(routine.maintainer());
    }
    if (authors.size() > 1 || isInTypedCode) {
      authors.remove(world.system());
    }
    authors.forEach(author -> faults.record(failure, author));
  }

  /** Tells the player whose command failed. A wizard can mend anything, so she gets it all. */
  public void tellPlayer(Failure failure, WorldObject player) {
    if (player.isWizard()) {
      show(failure, player);
    } else if (failure.outOfTicks()) {
      output.tell(player, "That took too long (E_TICKS), so it was stopped and undone.");
    } else if (failure.calls().isEmpty()) {
      // No code ran, as when a verb lacks its method, so no author gets a traceback.
      output.tell(player, "That went wrong (" + Tracebacks.heading(failure).get(0) + ").");
    } else {
      ErrorCode code = failure.code();
      output.tell(player, "That went wrong (" + code + ": " + code.message() + ") and was undone.");
      if (code == E_PERM && player.canBuild()) {
        // It names only authors and owners, and the thing may be hers though the code is not.
        Tracebacks.heading(failure).stream().skip(1).forEach(line -> output.tell(player, line));
      }
    }
  }

  /**
   * Tells the author of the method that was called, once a slice, unless the error was handed to
   * her own code.
   */
  void tellAuthorsOfIsolated(Failure failure, WorldObject handler, @Nullable Job job) {
    if (!Objects.equals(job, slice)) {
      slice = job;
      toldInSlice.clear();
    }
    if (failure.calls().isEmpty()) {
      return;
    }
    WorldObject author = failure.calls().get(failure.calls().size() - 1).routine().maintainer();
    if (!author.equals(handler) && toldInSlice.add(author)) {
      // Put off, so that the running slice does not pay for the words.
      world.transaction().onCommit(() -> tellOnCommit(failure, author));
    }
  }

  private void tellOnCommit(Failure failure, WorldObject author) {
    faults.record(failure, author);
    Set<WorldObject> readers = connectedStaffOf(Set.of(author));
    if (readers.isEmpty()) {
      log(failure);
    }
    for (WorldObject reader : readers) {
      if (admitsReportTo(reader)) {
        Tracebacks.render(world, failure, reader)
            .forEach(line -> output.terminal().write(reader, line, true));
      }
    }
  }

  private boolean admitsReportTo(WorldObject reader) {
    return reports.add(reader) <= REPORTS_PER_PERIOD;
  }

  private Set<WorldObject> connectedStaffOf(Set<WorldObject> authors) {
    Set<WorldObject> staff = new LinkedHashSet<>();
    authors.forEach(author -> staff.addAll(world.teams().staffOf(author)));
    staff.removeIf(reader -> !reader.isPlayer() || !output.terminal().isConnected(reader));
    return staff;
  }

  private void show(Failure failure, WorldObject reader) {
    Tracebacks.render(world, failure, reader).forEach(line -> output.tell(reader, line));
  }

  private void log(Failure failure) {
    if (admitsReportTo(world.system())) {
      output.terminal().logFault(Tracebacks.render(world, failure, world.system()));
    }
  }
}
