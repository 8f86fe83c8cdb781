package permafrost.task;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.vm.Failure;
import permafrost.vm.Traceback;
import permafrost.world.Codec;
import permafrost.world.Counter;
import permafrost.world.Fields;
import permafrost.world.Index;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The table of each author's latest faults. Anyone can make another's code fail, so nobody pays for
 * it, and its size and the rate of its writes are bounded for the whole server.
 *
 * <pre>row = {author, signature, serial, time, count, {line, ...}}, under the fault's id</pre>
 */
public final class Faults {
  private static final int MAX_PER_AUTHOR = 20;
  private static final int MAX_IN_ALL = 2_000;
  private static final int MAX_TRACEBACK_CHARACTERS = 2_000;

  // Writes in each period. Repeats are counted apart, so that a flood of one fault hides no other.
  private static final int WRITES_PER_AUTHOR = 20;
  private static final int WRITES_IN_ALL = 500;
  private static final Duration PERIOD = Duration.ofSeconds(10);

  private static final Comparator<Fault> OLDEST_FIRST = Comparator.comparingLong(Fault::serial);

  private record FaultCodec(World world) implements Codec<Long, Fault> {
    @Override
    public Object encode(Fault fault) {
      CoolList lines = CoolList.copyOf(fault.traceback().stream().map(Strings::of).toList());
      return CoolList.of(
          fault.author(), fault.signature(), fault.serial(), fault.time(), fault.count(), lines);
    }

    @Override
    public Fault decode(Long id, Object value) {
      Fields row = new Fields(world, value);
      return new Fault(
          id, row.object(), row.text(), row.number(), row.number(), row.number(), linesOf(row));
    }

    private static List<String> linesOf(Fields row) {
      List<String> lines = new ArrayList<>();
      row.list().forEach(line -> lines.add(line.toString()));
      return List.copyOf(lines);
    }
  }

  private final World world;
  private final SteadyClock clock;
  private final Table<Long, Fault> table;
  private final Index<ObjId, Long> idsByAuthor;
  private final Counter ids;
  private final Counter serials;
  private final PeriodCounts newFaults;
  private final PeriodCounts repeats;

  Faults(World world, SteadyClock clock) {
    this.world = world;
    this.clock = clock;
    table = world.open("faults", new FaultCodec(world));
    idsByAuthor = table.index(fault -> Set.of(fault.author()));
    ids = world.counter("faults");
    serials = world.counter("fault_serials");
    newFaults = new PeriodCounts(PERIOD, clock::now);
    repeats = new PeriodCounts(PERIOD, clock::now);
  }

  /** An author's faults, oldest first. */
  public List<Fault> of(ObjId author) {
    return idsByAuthor.get(author).stream().map(this::row).sorted(OLDEST_FIRST).toList();
  }

  /** Everyone's faults, oldest first. */
  public List<Fault> all() {
    return table.rows().values().stream().sorted(OLDEST_FIRST).toList();
  }

  public @Nullable Fault get(long id) {
    return table.get(id);
  }

  public void forget(Fault fault) {
    table.remove(fault.id());
  }

  /** Keeps a failure for an author, in a commit of its own. Call it just after another. */
  void record(Failure failure, WorldObject author) {
    String signature = signatureOf(failure);
    Fault earlier =
        of(author).stream()
            .filter(each -> each.signature().equals(signature))
            .findAny()
            .orElse(null);
    PeriodCounts writes = earlier == null ? newFaults : repeats;
    if (writes.tryAdd(author, WRITES_PER_AUTHOR, WRITES_IN_ALL)) {
      world.transaction().atomically(() -> put(failure, author, signature, earlier));
    }
  }

  private void put(Failure failure, WorldObject author, String signature, @Nullable Fault earlier) {
    if (earlier == null) {
      makeRoomFor(author);
    }
    long id = earlier == null ? ids.next() : earlier.id();
    long count = earlier == null ? 1 : earlier.count() + 1;
    List<String> traceback = shortened(Tracebacks.render(world, failure, author));
    table.put(
        id, new Fault(id, author, signature, serials.next(), clock.hostNow(), count, traceback));
  }

  /** When the whole table is full, whoever has the most loses her oldest. */
  private void makeRoomFor(WorldObject author) {
    List<Fault> own = of(author);
    if (own.size() >= MAX_PER_AUTHOR) {
      forget(own.get(0));
    } else if (table.rows().size() >= MAX_IN_ALL) {
      Comparator<Fault> ofBusiestAuthorFirst =
          Comparator.comparingInt(fault -> -idsByAuthor.get(fault.author()).size());
      forget(
          Collections.min(table.rows().values(), ofBusiestAuthorFirst.thenComparing(OLDEST_FIRST)));
    }
  }

  /** A hash of the whole path, since many mistakes may surface in one line of a library. */
  private static String signatureOf(Failure failure) {
    int path = 0;
    for (Traceback.Call call : failure.calls()) {
      path = Objects.hash(path, call.routine().definer().id(), call.routine().key(), call.line());
    }
    return failure.code() + " " + Integer.toHexString(path);
  }

  private static List<String> shortened(List<String> traceback) {
    List<String> kept = new ArrayList<>();
    int characters = 0;
    for (String line : traceback) {
      characters += line.length();
      if (characters > MAX_TRACEBACK_CHARACTERS) {
        kept.add("  ... and " + (traceback.size() - kept.size()) + " more lines");
        break;
      }
      kept.add(line);
    }
    return List.copyOf(kept);
  }

  private Fault row(long id) {
    return Objects.requireNonNull(table.get(id));
  }
}
