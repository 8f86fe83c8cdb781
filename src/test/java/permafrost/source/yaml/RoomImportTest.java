package permafrost.source.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.Workshop;
import permafrost.testing.TextFiles;
import permafrost.value.CoolList;
import permafrost.world.WorldObject;

class RoomImportTest {
  private static final String HALL =
      """
      room:
        name: Great Hall
        start: true
        objects: [lever.yml, dust-sheets]
        exits:
          NORTH: {to: ../vault/, description: Oak., aliases: [n, oak], lock: {key: iron-key}}
          back_stairs: ../vault/crypt
      """;

  @TempDir Path temp;
  private Path in;
  private Path hall;
  private Workshop shop;

  @BeforeEach
  void writeAHouse() throws IOException {
    in = temp.resolve("in");
    shop = Workshop.bare();
    shop.sources.installBundled(/* withDemo= */ false);
    hall = write("hall/ROOM.yml", HALL);
    write("hall/lever.yml", "{name: Lever, actions: {PULL: move the player to the crypt}}");
    write("hall/shelf/iron-key.yml", "{name: Iron Key, takeable: true}");
    write("vault/ROOM.yml", "name: Vault\nexits: [{direction: south, to: hall, locked: yes}]");
    write("vault/crypt/room.yaml", "room: {name: Crypt, lighting: none}\nexits: {up: ..}");
  }

  private Path write(String path, String text) throws IOException {
    return TextFiles.write(in.resolve(path), text);
  }

  private Report load(Path path) throws IOException {
    Report report = shop.merge(Mode.MERGE, path);
    assertThat(report.problems()).isEmpty();
    return report;
  }

  private WorldObject named(String name) {
    return shop.world.named(name);
  }

  private List<WorldObject> exits(String room) {
    return ((CoolList) named(room).get("exits")).asList().stream().map(shop.world::find).toList();
  }

  private void set(WorldObject object, String variable, Object value) {
    shop.world.transaction().atomically(() -> shop.world.set(object, variable, value));
  }

  @Test
  void aFolderBecomesAPlaceThatTheStartRoomLeadsTo() throws IOException {
    load(in);

    WorldObject door = exits("hall").get(0);
    assertThat(exits("start_room"))
        .map(way -> way.get("destination"))
        .containsExactly(named("hall"));
    assertThat(exits("hall"))
        .map(way -> way.get("name"))
        .containsExactly("north door", "back stairs");
    assertThat(List.of("destination", "key", "other_side", "locked", "open"))
        .map(door::get)
        .containsExactly(named("vault"), named("iron_key"), exits("vault").get(0), 1L, 0L);
    assertThat(exits("crypt").get(0).get("destination")).isEqualTo(named("vault"));
    assertThat(named("crypt").get("dark")).isEqualTo(1L);
    assertThat(named("hall").contents().asList())
        .map(thing -> shop.world.find(thing).get("name"))
        .containsExactlyInAnyOrder("Lever", "Iron Key", "dust sheets");
  }

  @Test
  void loadingAgainChangesNoObject() throws IOException {
    load(in);
    set(exits("hall").get(0), "locked", 0L);
    Map<String, String> before = shop.export(temp.resolve("before"));

    load(in);
    load(hall);
    load(in.resolve("hall/lever.yml"));

    assertThat(shop.export(temp.resolve("after"))).isEqualTo(before);
  }

  @Test
  void exitsFollowTheFileAndKeepWhatTheWorldChanged() throws IOException {
    load(in);
    WorldObject door = exits("hall").get(0);
    WorldObject stairs = exits("hall").get(1);
    set(door, "description", "Scratched.");
    Workshop.edit(hall, "Oak.", "Pine.");
    Workshop.edit(hall, "back_stairs", "down");

    assertThat(shop.merge(Mode.MERGE, hall).problems())
        .hasSize(3)
        .first()
        .asString()
        .contains("the description of this exit was changed in the world too");
    assertThat(exits("hall")).map(way -> way.get("name")).containsExactly("north door", "down");
    assertThat(stairs.exists()).isFalse();
    assertThat(door.get("description")).isEqualTo("Scratched.");
    shop.merge(Mode.FORCE, hall);
    assertThat(door.get("description")).isEqualTo("Pine.");
  }

  @Test
  void anExportRestoresTheRoomsAndTheFolderStillFitsThem() throws IOException {
    load(in);
    Map<String, String> first = shop.export(temp.resolve("out"));

    shop = Workshop.from(temp.resolve("out"));

    assertThat(shop.export(temp.resolve("second"))).isEqualTo(first);
    assertThat(load(in).summary()).isEqualTo("0 objects created, 0 changed.");
    assertThat(exits("hall")).hasSize(2);
  }

  @Test
  void whatIsNoObjectAndExitsThatLeadOutAreWarnedOf() throws IOException {
    write("hall/notes.yml", "todo: [sweep]");
    write("hall/scrap.yml", "name: Scrap\nlines:\n  - \"a\" b\n");
    Workshop.edit(hall, "../vault/crypt", "../../moon/");

    Report report = shop.merge(Mode.MERGE, in);

    assertThat(report.isRefused()).isFalse();
    assertThat(String.join("\n", report.problems()))
        .contains("notes.yml:1:1: warning: no object here, so the file is left out")
        .contains("scrap.yml:3:9: warning: invalid YAML")
        .contains("warning: '../../moon/' is no room in the imported folder");
    assertThat(exits("hall")).hasSize(1);
    write("hall/scrap.yml", "object:\n  - \"a\" b\n");
    assertThat(shop.merge(Mode.MERGE, in).isRefused()).isTrue();
  }

  @Test
  void numbersAreThoseOfYaml12() throws IOException {
    load(write("dial.yml", "name: Dial\nstate: {a: 0x10, b: 10e3, c: 0o17, d: 1e999, e: '0x10'}"));

    assertThat(List.of("a", "b", "c", "d", "e"))
        .map(named("dial")::get)
        .containsExactly(16L, 10_000.0, 15L, "1e999", "0x10");
  }
}
