package permafrost.source.sync;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import permafrost.lang.SourceText;
import permafrost.source.FolderOwner;
import permafrost.source.Mode;
import permafrost.source.Pull;
import permafrost.source.Push;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.source.SyncBase;
import permafrost.source.files.FileNames;
import permafrost.value.CoolError;
import permafrost.value.Ticks;
import permafrost.vm.Slice;
import permafrost.world.Role;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The server's end of one {@link Operation}. Its texts are parsed on any thread, and it is then
 * answered in one slice. A list or a read stops when that has spent half its ticks, and the folder
 * asks again for the rest.
 */
public final class SyncRequest {
  static final int MAX_FILES = 1000;
  private static final int MAX_PROBLEM_LINES = 1000;

  /** A text of the request, and the row that it came in. */
  private record Text(Row row, SourceFile file, List<SyncBase> bases) {}

  private final Operation operation;
  private final Row heading;
  private final int maxBytes;
  private final List<Text> texts = new ArrayList<>();

  /**
   * Throws a {@link SyncFailure} if the body is malformed.
   *
   * @param maxBytes the longest body that this server takes
   */
  public SyncRequest(Operation operation, byte[] body, int maxBytes) {
    List<Row> rows = Row.decode(body);
    this.operation = operation;
    this.heading = Row.at(rows, 0);
    this.maxBytes = maxBytes;
    if (heading.cells().size() != 2 || rows.size() > 1 + MAX_FILES) {
      throw SyncFailure.malformed();
    }
    int errors = 0;
    for (Row row : rows.subList(1, rows.size())) {
      SourceFile file = SourceFile.parse("", new SourceText(row.text(0), row.text(1)));
      texts.add(new Text(row, file, row.basesFrom(2)));
      errors += file.diagnostics().errorCount();
      if (errors > MAX_PROBLEM_LINES) {
        break; // Nobody would see more, and they take much memory.
      }
    }
  }

  /**
   * Gives the body of the reply. Raises a {@link CoolError} if this person may not have it.
   *
   * @param audit hears of a push that changed the world
   */
  public byte[] answer(Slice slice, WorldObject person, Consumer<String> audit) {
    WorldObject owner = ownerFor(slice.world(), person);
    try {
      return Row.encode(
          switch (operation) {
            case GREET -> List.of(greeting(slice, owner));
            case LIST -> list(slice, new Pull(slice.vm(), person, owner));
            case READ -> read(slice, new Pull(slice.vm(), person, owner));
            case PUSH -> push(slice, person, owner, audit);
          });
    } catch (SyncFailure malformed) {
      throw new CoolError(E_RANGE, String.valueOf(malformed.getMessage()));
    }
  }

  private Row greeting(Slice slice, WorldObject owner) {
    World world = slice.world();
    String line = FolderOwner.of(world, owner).line();
    return Row.of(Pull.tagOf(slice.vm(), owner), world.nameOf(owner), maxBytes, line);
  }

  private WorldObject ownerFor(World world, WorldObject person) {
    Role needed = operation == Operation.PUSH ? Role.PROGRAMMER : Role.BUILDER;
    String name = heading.text(0);
    WorldObject team = world.teams().named(name);
    if (!person.role().includes(needed)) {
      throw new CoolError(E_PERM, "That takes a " + needed.word() + ", and you are none.");
    } else if (name.isEmpty()) {
      return person;
    } else if (team == null) {
      throw new CoolError(E_RANGE, "There is no team of that name; @team lists them.");
    } else if (!person.covers(team)) {
      throw new CoolError(E_PERM, "You are not on that team.");
    }
    return team;
  }

  private List<Row> list(Slice slice, Pull pull) {
    long half = slice.ticksLeft() / 2;
    long last = heading.number(1);
    List<Row> rows = new ArrayList<>();
    WorldObject object = slice.world().after(last);
    for (; object != null && slice.ticksLeft() >= half; object = slice.world().after(last)) {
      slice.charge(Ticks.TEST_OBJECT);
      last = object.id();
      if (pull.includes(object)) {
        rows.add(describe(slice, pull, object).encode());
      }
    }
    rows.add(0, Row.of(object == null ? "" : last));
    return rows;
  }

  /** An update goes over an object several times, in what is left of a slice. */
  private static boolean isTooBig(Slice slice, Pull pull, WorldObject object) {
    return pull.ticksFor(object) > slice.vm().limits().ticks() / 8;
  }

  private static ListedObject describe(Slice slice, Pull pull, WorldObject object) {
    if (isTooBig(slice, pull, object)) {
      return ListedObject.tooBig(object);
    }
    Pull.Summary summary = pull.summarise(object);
    String fileName = summary.isPlain() ? "" : FileNames.of(object, pull.names());
    return new ListedObject(object, summary.key(), summary.design(), summary.values(), fileName);
  }

  private List<Row> read(Slice slice, Pull pull) {
    long half = slice.ticksLeft() / 2;
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < texts.size() && slice.ticksLeft() >= half; i++) {
      rows.add(read(slice, pull, texts.get(i)).encode());
    }
    return rows;
  }

  private ReadAnswer read(Slice slice, Pull pull, Text text) {
    boolean isUnedited = !text.row().text(0).isEmpty();
    WorldObject object =
        isUnedited ? slice.world().find(text.row().id(0)) : pull.objectOf(text.file());
    if (object == null || !pull.includes(object)) {
      return new ReadAnswer(null, "", null);
    }
    Pull.Update update =
        isTooBig(slice, pull, object)
            ? null
            : pull.update(object, text.file(), text.bases(), isUnedited, heading.isTrue(1));
    return update == null
        ? new ReadAnswer(object, "", null)
        : new ReadAnswer(object, update.text(), update.base());
  }

  private List<Row> push(
      Slice slice, WorldObject person, WorldObject owner, Consumer<String> audit) {
    Map<String, List<SyncBase>> bases =
        texts.stream()
            .flatMap(text -> text.bases().stream())
            .collect(Collectors.groupingBy(SyncBase::key));
    Push push = new Push(slice.vm(), person, owner, bases, policy());
    Push.Result result = push.install(texts.stream().map(Text::file).toList());
    Report report = result.report();
    if (!report.isRefused() && report.created() + report.changed() > 0) {
      audit.accept("pushed files for " + slice.world().nameOf(owner) + ": " + report.summary());
    }
    return List.of(
        Row.of(report.summary(), report.isRefused(), report.conflicts().size()),
        new Row(report.problems(MAX_PROBLEM_LINES)),
        Row.of().with(result.taken()),
        Row.of().with(result.inConflict()));
  }

  private Mode policy() {
    return Stream.of(Mode.MERGE, Mode.FORCE, Mode.RESET)
        .filter(mode -> mode.name().equals(heading.text(1)))
        .findFirst()
        .orElseThrow(SyncFailure::malformed);
  }
}
