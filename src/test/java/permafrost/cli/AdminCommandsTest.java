package permafrost.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.store.Worlds.describe;
import static permafrost.store.Worlds.momentThatHasPassed;
import static permafrost.store.Worlds.saved;
import static permafrost.store.Worlds.set;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.store.Store;
import permafrost.testing.Cli;
import permafrost.value.CoolList;
import permafrost.world.ObjectState;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The commands that look after a data folder, on a world whose {@code $v} went 1, 2, 3. */
class AdminCommandsTest {
  @TempDir Path temp;

  private Path data;
  private Instant whenOne;
  private Instant whenTwo;
  private Instant whenThree;

  @BeforeEach
  void play() {
    data = temp.resolve("data");
    try (Store store = saved(Store.open(data))) {
      set(store, "v", 1L);
      whenOne = momentThatHasPassed();
      store.snapshot().join();
      set(store, "v", 2L);
      whenTwo = momentThatHasPassed();
      set(store, "v", 3L);
      whenThree = momentThatHasPassed();
    }
  }

  /** Runs a command on the data folder, checks how it exits, and gives all that it printed. */
  private String run(int status, String command, Object... arguments) {
    Stream<Object> line = Stream.concat(Stream.of(command, "--data", data), Stream.of(arguments));
    return Cli.runExpecting(status, line.toArray());
  }

  private static Object valueIn(Path folder) {
    return Store.read(folder).system().get("v");
  }

  private void damage(String file, String from, String to) throws IOException {
    Path path = data.resolve(file);
    Files.writeString(path, Files.readString(path).replace(from, to));
  }

  private static String after(String marker, String printed) {
    return printed.substring(printed.lastIndexOf(marker) + marker.length()).strip();
  }

  @Test
  void verifySaysWhatAFolderHolds() {
    assertThat(run(0, "verify")).contains("is sound: 1 object as of commit 6", "any time since");
  }

  @Test
  void verifyReportsAnUnfinishedGroupAndLeavesIt() throws IOException {
    Path journal = data.resolve("journal-00000002.jsonl");
    Files.writeString(journal, "{\"commit\":7", StandardOpenOption.APPEND);
    assertThat(run(0, "verify")).contains("11 bytes of an unfinished group");
    assertThat(journal).content().endsWith("{\"commit\":7");
  }

  @Test
  void verifyFindsDamageInFilesThatOnlyRestoreNeeds() throws IOException {
    damage("journal-00000001.jsonl", "\"num v\":1", "\"num v\":9");
    assertThat(run(1, "verify"))
        .contains("journal-00000001.jsonl is damaged at line 3", "The world itself is sound");
    Files.delete(data.resolve("journal-00000001.jsonl"));
    assertThat(run(0, "verify")).contains("It can also be restored to");
  }

  @Test
  void verifyFindsAWorldThatContradictsItself() {
    try (Store store = Store.open(data)) {
      World world = store.world();
      WorldObject system = world.system();
      Object[] values = {3L};
      CoolList contents = CoolList.of(world.reference(9));
      world.restore(
          system, new ObjectState(system.shape(), values, system, null, contents, system.status()));
      store.snapshot().join();
    }
    assertThat(run(1, "verify")).contains("#0 holds #9, which is not there");
  }

  @Test
  void aBackupIsADataFolderWithTheSameWorld() {
    Path copy = temp.resolve("backups/today");
    try (Store unused = Store.open(data)) {
      assertThat(run(0, "backup", copy)).contains("Copied 1 object,");
    }
    assertThat(describe(Store.read(copy))).isEqualTo(describe(Store.read(data)));
    data = copy;
    run(0, "verify");
  }

  @Test
  void aBackupNeverOverwrites() throws IOException {
    assertThat(run(1, "backup", data)).contains("already holds a world");
    Files.createFile(temp.resolve("notes.txt"));
    assertThat(run(1, "backup", temp)).contains("holds other files");
    assertThat(valueIn(data)).isEqualTo(3L);
  }

  @Test
  void aBackupToWhereNothingCanBeWrittenFails() throws IOException {
    Path inAFile = Files.createFile(temp.resolve("file")).resolve("copy");
    assertThat(run(1, "backup", inAFile)).startsWith("permafrost: Cannot back up").hasLineCount(1);
  }

  @Test
  void damageIsNotBackedUp() throws IOException {
    damage("journal-00000002.jsonl", "\"num v\":2", "\"num v\":9");
    assertThat(run(1, "backup", temp.resolve("copy"))).contains("is damaged at line 2");
    assertThat(temp.resolve("copy")).doesNotExist();
  }

  @Test
  void restoreGoesBackAndForthAndKeepsWhatItReplaces() {
    String printed = run(0, "restore", "--to", whenTwo);
    assertThat(valueIn(data)).isEqualTo(2L);
    assertThat(valueIn(Path.of(after("kept in ", printed)))).isEqualTo(3L);

    run(0, "restore", "--to", whenOne);
    assertThat(valueIn(data)).isEqualTo(1L);
    run(0, "restore", "--to", whenThree);
    assertThat(valueIn(data)).isEqualTo(3L);
    run(0, "verify");
  }

  @Test
  void playGoesOnAfterARestore() {
    run(0, "restore", "--to", whenOne);
    try (Store store = Store.open(data)) {
      set(store, "other", 1L);
    }
    assertThat(Store.read(data).system().get("other")).isEqualTo(1L);
    assertThat(valueIn(data)).isEqualTo(1L);
  }

  @Test
  void aRestoreIsNotUndoneInSilenceIfItsSnapshotIsLost() throws IOException {
    run(0, "restore", "--to", whenOne);
    Files.delete(data.resolve("snapshot-00000003.jsonl"));
    assertThat(run(1, "verify")).contains("does not lead on to journal-00000003.jsonl");
  }

  @Test
  void theRemedyForADamagedJournalWorks() throws IOException {
    damage("journal-00000002.jsonl", "\"num v\":3", "\"num v\":9");
    String lastSound = after("--to ", run(1, "verify"));
    assertThat(run(1, "restore", "--to", whenThree)).contains("is damaged at line 3");
    run(0, "restore", "--to", lastSound);
    assertThat(valueIn(data)).isEqualTo(2L);
    run(0, "verify");
  }

  @Test
  void aJournalCutInHalfIsDamageToEveryCommandUntilTheLossIsAccepted() throws IOException {
    Path journal = data.resolve("journal-00000002.jsonl");
    Files.write(journal, Files.readAllLines(journal).subList(0, 2));
    String damage = journal + " is damaged at line 3: the file ends too soon";
    assertThat(run(1, "backup", temp.resolve("copy"))).contains(damage);
    assertThat(run(1, "export", temp.resolve("source"))).contains(damage);
    assertThat(run(1, "eval", "1")).contains(damage);
    assertThat(run(1, "restore", "--to", whenThree)).contains(damage);
    run(0, "restore", "--to", after("--to ", run(1, "verify")));
    assertThat(valueIn(data)).isEqualTo(2L);
    run(0, "verify");
  }

  @Test
  void verifyFindsAnOlderJournalThatHasLostWholeLines() throws IOException {
    Path journal = data.resolve("journal-00000001.jsonl");
    Files.write(journal, Files.readAllLines(journal).subList(0, 2));
    assertThat(run(1, "verify")).contains(journal + " is damaged", "The world itself is sound");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{snapshot,journal}-*", "*.jsonl"})
  void aBackupCanBePutBack(String moved) throws IOException {
    Path copy = temp.resolve("copy");
    run(0, "backup", copy);
    run(0, "eval", "v = 4;");
    for (Path file : filesIn(data, moved)) {
      Files.delete(file);
    }
    for (Path file : filesIn(copy, moved)) {
      Files.copy(file, data.resolve(file.getFileName()));
    }
    run(0, "eval", "v += 10;");
    assertThat(valueIn(data)).isEqualTo(13L);
    run(0, "verify");
  }

  private static List<Path> filesIn(Path folder, String glob) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
      return StreamSupport.stream(files.spliterator(), false).toList();
    }
  }

  @Test
  void theRemedyForALostJournalWorks() throws IOException {
    Files.delete(data.resolve("journal-00000002.jsonl"));
    run(0, "restore", "--to", after("--to ", run(1, "verify")));
    assertThat(valueIn(data)).isEqualTo(1L);
    run(0, "verify");
  }

  @Test
  void theRemedyForADamagedSnapshotWorks() throws IOException {
    damage("snapshot-00000002.jsonl", "\"num v\":1", "\"num v\":9");
    assertThat(run(1, "verify")).contains("at line 2", "Move that file out of the folder");
    Files.move(data.resolve("snapshot-00000002.jsonl"), temp.resolve("damaged"));
    assertThat(valueIn(data)).isEqualTo(3L);
    run(0, "verify");
  }

  @Test
  void restoreRefusesATimeThatItDoesNotHaveAndChangesNothing() {
    List<String> files = List.of(data.toFile().list());
    assertThat(run(1, "restore", "--to", "2001-01-01T00:00Z")).contains("The earliest time");
    assertThat(run(2, "restore", "--to", "2999-01-01T00:00Z")).contains("is still to come");
    assertThat(run(2, "restore", "--to", "teatime")).contains("'teatime' is not a time");
    assertThat(data.toFile().list()).containsExactlyInAnyOrderElementsOf(files);
  }

  @Test
  void restoreAndEvalRefuseToRunBesideAServer() {
    try (Store unused = Store.open(data)) {
      assertThat(run(1, "restore", "--to", whenOne)).contains("in use", "@shutdown");
      assertThat(run(1, "eval", "1")).contains("in use", "; CODE");
    }
  }

  @Test
  void evalChangesTheWorldAsAWizard() {
    assertThat(run(0, "eval", "; setvar(#0, \"v\", $v + 1); echon(\"done\"); role(authority())"))
        .isEqualToNormalizingNewlines("done\n=> \"wizard\"\n");
    assertThat(valueIn(data)).isEqualTo(4L);
  }

  @Test
  void evalThatFailsChangesNothing() {
    assertThat(run(1, "eval", "v = 9; nonsense")).contains("eval:1:8: error", "nothing was run");
    assertThat(run(1, "eval", "v = 9; 1 / 0")).contains("raised E_DIV");
    assertThat(valueIn(data)).isEqualTo(3L);
  }

  @Test
  void evalLeavesWaitingTasksToTheServer() {
    assertThat(run(0, "eval", "v = 4; sleep(0); v = 5;")).contains("Task 1 is waiting");
    assertThat(run(0, "eval", "{v, lengthof(tasks(#0))}")).contains("=> {4, 1}");
  }

  @Test
  void evalCanBeHandedTheDeepestValuesWithoutStoppingTheJournal() {
    String deep = "var d = 0; for i in [1..100] d = {d}; endfor ";
    run(0, "eval", deep + "var o = create({}); setvar(o, \"d\", d); destroy(o);");
    run(0, "eval", deep + "var o = create({}); setvar(o, \"d\", d); setvar(#0, \"o\", o);");
    run(0, "eval", "destroy($o);");
    assertThat(run(0, "eval", "lengthof(toliteral(getvar(undestroy($o), \"d\")))")).contains("201");
    assertThat(run(1, "eval", deep + "sleep(1);")).contains("raised E_QUOTA");
  }

  @Test
  void aFolderWithNoWorldIsNotMadeByAnyOfThem() {
    data = temp.resolve("typo");
    assertThat(run(1, "verify")).contains("There is no world in");
    assertThat(run(1, "backup", temp.resolve("copy"))).contains("There is no world in");
    assertThat(run(1, "restore", "--to", whenOne)).contains("There is no world in");
    assertThat(run(1, "eval", "1")).contains("There is no world in");
    assertThat(data).doesNotExist();
  }
}
