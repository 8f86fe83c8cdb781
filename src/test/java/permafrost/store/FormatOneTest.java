package permafrost.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.account.Accounts;
import permafrost.account.Passwords;
import permafrost.engine.Budgets;
import permafrost.engine.Machine;
import permafrost.store.disk.Disk;
import permafrost.task.ManualClock;
import permafrost.task.Terminal;
import permafrost.testing.Cli;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * A data folder that format 1 wrote, and that every later version must open. Never write it anew:
 * if this fails, so would the upgrade of someone's world.
 */
class FormatOneTest {
  private static final Path FIXTURE = Path.of("src/test/resources/store/format-1");
  private static final Instant LONG_AFTER = Instant.parse("2040-01-01T00:00:00Z");

  @TempDir Path data;

  @BeforeEach
  void copyTheFixture() throws IOException {
    for (String name : Disk.LOCAL.list(FIXTURE)) {
      Files.copy(FIXTURE.resolve(name), data.resolve(name));
    }
  }

  private String eval(String code) {
    return Cli.runIgnoringStatus("eval", "--data=" + data, code).strip().replaceFirst("^=> ", "");
  }

  @Test
  void theJournalsAloneGiveTheSameWorldAsTheSnapshot() throws IOException {
    assertThat(Verification.of(data).commit()).isEqualTo(14);
    List<String> fromSnapshot = Worlds.describe(Store.read(data));
    Files.delete(data.resolve("snapshot-00000002.jsonl"));
    assertThat(Worlds.describe(Store.read(data))).isEqualTo(fromSnapshot);
  }

  @Test
  void theFirstChangeMovesItToFormatTwoWhichHasRemoteIds() throws IOException {
    List<String> files = Disk.LOCAL.list(data);
    Store.open(data).close();
    assertThat(Disk.LOCAL.list(data)).filteredOn(name -> name.endsWith(".jsonl")).isSubsetOf(files);

    CoolList far = CoolList.of(RemoteId.of(13, "west"), new ObjId(13));
    List<String> expected;
    try (Store store = Store.open(data)) {
      World world = store.world();
      world.transaction().atomically(() -> world.set(world.system(), "far", far));
      expected = Worlds.describe(world);
    }
    assertThat(data.resolve("journal-00000003.jsonl")).content().contains("\"format\":2");
    assertThat(Store.read(data).system().get("far")).isEqualTo(far);
    assertThat(Worlds.describe(Store.read(data))).isEqualTo(expected);
  }

  @Test
  void everyKindOfValueIsThere() {
    World world = Store.read(data);
    WorldObject keeper = world.named("keeper");
    CoolMap map =
        CoolMap.EMPTY
            .with("b", 1L)
            .with("A", CoolList.of(2.0))
            .with(3L, CoolMap.EMPTY.with(new ObjId(0), ErrorCode.E_NONE));
    assertThat((CoolList) keeper.get("kinds"))
        .containsExactly(
            Long.MAX_VALUE,
            -1L,
            0.1,
            -0.0,
            1e300,
            "q\"b\\n\n+é😀",
            keeper,
            ObjId.NOTHING,
            new ObjId(99),
            ErrorCode.E_DIV,
            CoolList.EMPTY,
            CoolMap.EMPTY,
            map);
    assertThat(world.system().get("halves")).isEqualTo("\ude00\ud83d");
  }

  @Test
  void patchedAndSharedValuesAreThere() {
    WorldObject keeper = Store.read(data).named("keeper");
    assertThat(keeper.get("queue")).isEqualTo(Worlds.numbers(42).slice(2, 42));
    assertThat(keeper.get("index")).asString().startsWith("[2 => 0, 3 => 9,").endsWith("1600]");
    assertThat(keeper.get("text")).hasToString("x".repeat(300) + "y");
    assertThat((CoolList) keeper.get("thrice"))
        .extracting(Object::toString)
        .containsOnly("x".repeat(300))
        .hasSize(3);
    assertThat(keeper.get("doomed")).isNull();
  }

  @Test
  void objectsAndTheirCodeAreThere() {
    assertThat(eval("{parents_of($box), owner($box), location($box), contents($ann), $box.greet}"))
        .isEqualTo("{{#2}, #1, #1, {#3}, \"hello\"}");
    assertThat(eval("{role($ann), is_published($keeper), usage($ann)[\"max_objects\"]}"))
        .isEqualTo("{\"programmer\", 1, 5}");
    assertThat(eval("decompile($keeper)"))
        .contains("// One of each kind of value.", "wi*nd", "protected blocked method greet");
  }

  @Test
  void theAccountStillTakesItsPassword() {
    String hash = new Accounts(Store.read(data)).named("ann").passwordHash();
    assertThat(Passwords.matches("frozen-in-time", hash)).isTrue();
  }

  @Test
  void historyCanStillBeGoneBackTo() {
    assertThat(eval("getvar(undestroy($litter), \"name\")")).isEqualTo("\"litter\"");
    eval("revert($keeper, history($keeper, \"inner\")[1][\"change\"])");
    assertThat(eval("list_method($keeper, \"inner\")")).contains("sleep(60)");
  }

  /** The task sleeps in the old {@code inner}, in a {@code for} in a {@code try}. */
  @Test
  void theStateAndTheSleepingTaskWakeOnce() {
    assertThat(eval("{current_state($keeper), lengthof(tasks($keeper))}"))
        .isEqualTo("{\"beating\", 2}");
    for (int start = 0; start < 2; start++) {
      try (Store store = Store.open(data)) {
        ManualClock clock = new ManualClock(LONG_AFTER.toEpochMilli());
        Machine machine =
            new Machine(store.world(), Budgets.STANDARD, clock, new Nobody(), List.of());
        clock.advanceTo(clock.getAsLong(), machine.scheduler());
      }
    }
    WorldObject keeper = Store.read(data).named("keeper");
    assertThat(keeper.get("beats")).isEqualTo(11L);
    // The old inner gives 2, the new one -1, and the two callers add 10 and 100.
    assertThat(keeper.get("trail")).isEqualTo(CoolList.of(2L, 111L));
  }

  private static final class Nobody implements Terminal {
    @Override
    public boolean isConnected(WorldObject object) {
      return false;
    }

    @Override
    public void write(WorldObject object, String text, boolean endsLine) {}

    @Override
    public void logFault(List<String> traceback) {
      throw new AssertionError(String.join("\n", traceback));
    }
  }
}
