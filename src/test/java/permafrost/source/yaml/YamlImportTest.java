package permafrost.source.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.Workshop;
import permafrost.source.files.SourceFiles;
import permafrost.testing.TextFiles;
import permafrost.world.ChangeSet;
import permafrost.world.WorldObject;

class YamlImportTest {
  private static final String LAMP =
      """
      # Orla's lamp.
      object:
        id: lamp
        name: Lamp
        description: Plain.
        maker: {name: Orla}   # unknown to the game
        inherits: [skills/objects/light-source.yml, skills/objects/takeable.yml]
        state:
          fuel: 10
      """;

  @TempDir Path temp;
  private Path in;
  private Path out;
  private Workshop shop;

  @BeforeEach
  void startWithTheCore() {
    in = temp.resolve("in");
    out = temp.resolve("out");
    shop = Workshop.bare();
    shop.sources.installBundled(/* withDemo= */ false);
  }

  private Path write(String path, String text) throws IOException {
    return TextFiles.write(in.resolve(path), text);
  }

  private void load(Path path) throws IOException {
    assertThat(shop.merge(Mode.MERGE, path).problems()).isEmpty();
  }

  private WorldObject named(String name) {
    return shop.world.named(name);
  }

  private void set(String name, String variable, Object value) {
    shop.world.transaction().atomically(() -> shop.world.set(named(name), variable, value));
  }

  private void passTurns(int turns) {
    shop.machine.scheduler().setTurnLength(1000);
    shop.clock.advanceTo(shop.clock.getAsLong() + 1000L * turns, shop.machine.scheduler());
  }

  @Test
  void aWorldThatDestroyedWhatYamlIsBuiltOnTakesTheCoreAndComesBackFromItsExport()
      throws IOException {
    load(write("lamp.yml", LAMP));
    shop.eval("destroy($yaml_thing)");

    assertThat(shop.sources.upgradeCore().errors()).isZero();
    Map<String, String> exported = shop.export(out);
    Workshop copy = Workshop.from(out);

    assertThat(copy.eval("{valid($yaml_thing), $lamp.fuel}")).isEqualTo("{0, 10}");
    assertThat(copy.export(temp.resolve("again"))).containsOnlyKeys(exported.keySet());
  }

  @ParameterizedTest
  @CsvSource({"num, 0, '{3, 0}'", "str, 1, '{3, 1}'"})
  void playedStateIsKeptWhenTheCoreComesToUseItsName(String type, int conflicts, String after)
      throws IOException {
    String lamp = LAMP.replace("fuel: 10", "wicks: 10");
    load(write("lamp.yml", lamp));
    set("lamp", "wicks", 3L);
    shop.load("object $thing public " + type + " wicks; endobject");

    Report report = shop.merge(Mode.MERGE, write("lamp.yml", lamp.replace("Plain", "Bright")));

    assertThat(report.conflicts()).hasSize(conflicts);
    assertThat(shop.eval("{$lamp.wicks, has_var($lamp, \"own_wicks\")}")).isEqualTo(after);
  }

  /** A search for its last slash from each of its characters would take many minutes. */
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aLongPathIsReadInLinearTime() throws IOException {
    Report report =
        shop.merge(Mode.MERGE, write("x.yml", "name: x\ninherits: " + "a".repeat(400_000)));

    assertThat(report.created()).isEqualTo(1);
  }

  @Test
  void anImportedObjectGetsANameAndAPlaceAndItsParentsBehaviour() throws IOException {
    load(write("lamp.yml", LAMP));
    set("lamp", "lit", 1L);
    passTurns(3);

    assertThat(named("lamp").location()).isEqualTo(named("start_room"));
    assertThat(named("lamp").parents()).containsExactly(named("light_source"), named("takeable"));
    assertThat(named("lamp").get("portable")).isEqualTo(1L);
    assertThat(named("lamp").get("fuel")).isEqualTo(7L);
  }

  @Test
  void aTurnThatChangesNothingWritesNothing() throws IOException {
    shop = Workshop.bare();
    shop.sources.installBundled(/* withDemo= */ true);
    load(write("lamp.yml", LAMP));
    List<ChangeSet> commits = new ArrayList<>();
    shop.world.transaction().setJournal(commits::add);

    passTurns(50);
    assertThat(commits).isEmpty();
    set("lamp", "lit", 1L);
    passTurns(50);
    assertThat(commits).hasSize(1 + 10);
  }

  @Test
  void loadingAgainKeepsLiveStateAndEditsMadeInTheWorld() throws IOException {
    Path file = write("lamp.yml", LAMP);
    load(file);
    set("lamp", "fuel", 4L);
    set("lamp", "description", "Scratched.");

    Workshop.edit(file, "fuel: 10", "fuel: 50\n    wick: 2");
    Workshop.edit(file, "name: Lamp", "name: Old Lamp");
    load(file);
    assertThat(List.of("name", "description", "fuel", "wick"))
        .map(named("lamp")::get)
        .containsExactly("Old Lamp", "Scratched.", 4L, 2L);

    Workshop.edit(file, "Plain.", "Shiny.");
    Report report = shop.merge(Mode.MERGE, file);
    assertThat(report.conflicts()).hasSize(1);
    assertThat(report.problems().get(0)).contains("lamp.yml:3:3", "variable description");
    shop.merge(Mode.FORCE, file);
    assertThat(named("lamp").get("description")).isEqualTo("Shiny.");
  }

  @Test
  void filesThatShareAnIdAreDifferentObjectsAndStaySo() throws IOException {
    write("hall/mirror.yml", "name: Tall Mirror");
    write("attic/mirror.yml", "name: Cracked Mirror");
    write("takeable.yml", "{id: takeable, name: Impostor}");
    Report first = shop.merge(Mode.MERGE, in);

    Report again = shop.merge(Mode.MERGE, Files.move(in, temp.resolve("moved")).resolve("attic"));
    Report other = shop.merge(Mode.MERGE, write("mirror.yml", "name: Hand Mirror"));

    assertThat(List.of(first.created(), again.created(), other.created())).containsExactly(3, 0, 1);
    assertThat(named("takeable").get("name")).isEqualTo("takeable thing");
  }

  @Test
  void filesThatAreOnlyNamedAreFetchedAndContentsGoInOnce() throws IOException {
    write("kinds/sweet.yml", "{name: Sweet, takeable: true, state: {bites: 2}}");
    write("fudge.yml", "{name: Fudge, inherits: kinds/sweet.yml}");
    Path tin = write("tin.yml", "{name: Tin, container: true, contains: [fudge, fudge.yml]}");
    load(tin);

    assertThat(named("sweet").status().published()).isTrue();
    assertThat(named("sweet").location()).isNull();
    assertThat(named("fudge").status().published()).isFalse();
    assertThat(named("tin").contents()).hasSize(2).contains(named("fudge"));

    shop.world.transaction().atomically(() -> shop.world.move(named("fudge"), null));
    load(tin);
    assertThat(named("tin").contents()).hasSize(1);
  }

  @Test
  void aChildDoesNotFollowItsParentsLiveState() throws IOException {
    load(write("lamp.yml", LAMP));
    set("lamp", "lit", 1L);
    passTurns(2);
    load(write("spare.yml", "{name: Spare, inherits: lamp.yml}"));

    assertThat(List.of("lit", "fuel")).map(named("spare")::get).containsExactly(0L, 100L);
  }

  @Test
  void theSimulationsOfSeveralParentsAllRun() throws IOException {
    write("rusting.yml", "{name: Rusting, type: prototype, rust: 0, simulate: increase rust by 1}");
    write("lamp.yml", "{name: Lamp, lit: true, inherits: [light-source, $rusting]}");
    load(in);
    passTurns(2);

    assertThat(List.of("fuel", "rust")).map(named("lamp")::get).containsExactly(98L, 2L);
  }

  @Test
  void whatWasDestroyedStaysSoUntilItsFileChanges() throws IOException {
    Path file = write("bun.yml", "{name: Bun, simulate: destroy it}");
    load(file);
    shop.export(out);
    passTurns(1);

    assertThat(shop.merge(Mode.MERGE, out).created()).isZero();
    assertThat(shop.merge(Mode.MERGE, file).problems().get(0)).contains("destroyed, and stays so");
    assertThat(named("bun")).isNull();
    load(write("bun.yml", "name: Bun"));
    assertThat(named("bun").get("name")).isEqualTo("Bun");
  }

  @Test
  void oneBadFileChangesNothing() throws IOException {
    write("lamp.yml", LAMP);
    write("egg.yml", "name: Egg\ninherits: hen.yml\n");
    write("hen.yml", "name: Hen\ninherits:\n  - egg.yml\n");
    write("spy.yml", "name: Spy\ncontains: [../secret.yml]\n");
    write("mole.yml", "name: Mole\ninherits: .link.yml\n");
    Files.createSymbolicLink(
        in.resolve(".link.yml"), Files.writeString(temp.resolve("secret.yml"), "name: Secret"));
    long nextId = shop.world.nextId();

    Report report = shop.merge(Mode.MERGE, in);

    assertThat(String.join("\n", report.problems()))
        .contains("hen.yml:3:5: error: inheritance goes round in a cycle")
        .doesNotContain("warning")
        .contains("spy.yml:2:12: error: '../secret.yml' is outside the imported folder")
        .contains("mole.yml:2:11: error: '.link.yml' is outside the imported folder");
    assertThat(named("lamp")).isNull();
    assertThat(shop.world.nextId()).isEqualTo(nextId);
  }

  @Test
  void anExportIsTheSaveGame() throws IOException {
    write("a/lamp.yml", LAMP);
    write("b/lamp.yml", "{name: Box, container: true, locked: true, contains: ../a/lamp.yml}");
    write("b/Very, ODD.YAML", "name: Odd");
    load(in);
    set("lamp", "lit", 1L);
    set("lamp", "description", "Scratched.");
    passTurns(3);

    Map<String, String> first = shop.export(out);

    assertThat(first.get("yaml/imported/a/lamp.yml"))
        .startsWith("# Exported from " + named("lamp"))
        .endsWith(LAMP.replace("fuel: 10", "fuel: 7\n    lit: true"));
    assertThat(Workshop.from(out).export(temp.resolve("second"))).isEqualTo(first);
    assertThat(shop.merge(Mode.MERGE, out).summary()).isEqualTo("0 objects created, 0 changed.");
  }

  @Test
  void anExportedFileCanBeEditedOrTakenToAnotherWorld() throws IOException {
    load(write("lamp.yml", LAMP));
    set("lamp", "fuel", 4L);
    shop.export(out);
    Path file = out.resolve("yaml/imported/lamp.yml");
    Workshop.edit(file, "Plain.", "Shiny.");
    Workshop.edit(file, "fuel: 4", "fuel: 6");

    WorldObject restored = Workshop.from(out).world.named("lamp");
    assertThat(List.of("description", "fuel")).map(restored::get).containsExactly("Shiny.", 6L);

    assertThatIOException().isThrownBy(() -> shop.export(out)).withMessageContaining("lamp.yml");
    load(out);
    assertThat(named("lamp").get("description")).isEqualTo("Shiny.");
    assertThat(shop.export(out).get("yaml/imported/lamp.yml")).contains("Shiny.", "fuel: 4");

    startWithTheCore();
    load(file);
    assertThat(named("lamp").get("fuel")).isEqualTo(4L);
  }

  @Test
  void aCheckExplainsEachPhraseAndKeepsNothing() throws IOException {
    String yaml =
        "name: Bell\nrung: false\nactions:\n  RING:\n    guard: not rung\n    effect: Ding.\n";

    List<String> explanations = new ArrayList<>();
    shop = Workshop.bare();
    shop.sources
        .checker()
        .check(SourceFiles.read(SourceFiles.find(write("bell.yml", yaml))), explanations::add);

    assertThat(explanations)
        .map(line -> line.replace(in + in.getFileSystem().getSeparator(), ""))
        .containsExactly(
            "bell.yml:5: RING",
            "  => rung = true;",
            "bell.yml:5: not rung",
            "  => !rung",
            "bell.yml:6: Ding.",
            "  => // narration: it is shown as written, and changes nothing");
    assertThat(named("bell")).isNull();
  }

  @Test
  void coolAndYamlInheritFromEachOtherInOneImport() throws IOException {
    write("a.cool", "object $torch parents $lamp; with location = $crate; fuel = 3; endobject");
    write("crate.yml", "{name: Crate, container: true, inherits: $wooden}");
    write("lamp.yml", LAMP);
    write("z.cool", "object $wooden public num splinters = 2; endobject");

    load(in);

    assertThat(named("torch").parents()).containsExactly(named("lamp"));
    assertThat(named("torch").location()).isEqualTo(named("crate"));
    assertThat(named("crate").get("splinters")).isEqualTo(2L);
  }

  @Test
  void whatWasDestroyedStaysSoWhenItsFolderMoves() throws IOException {
    load(write("bun.yml", "{name: Bun, simulate: destroy it}"));
    passTurns(1);

    assertThat(shop.merge(Mode.MERGE, Files.move(in, temp.resolve("moved"))).created()).isZero();
  }

  @Test
  void anEditedExportOfABuildersObjectKeepsHerAsItsAuthor() throws IOException {
    load(write("bell.yml", "{name: Bell, rung: 0, simulate: increase rung by 1}"));
    load(write("ann.cool", "object $ann with role = \"builder\"; endobject"));
    shop.world.transaction().atomically(() -> shop.world.setOwner(named("bell"), named("ann")));
    shop.export(out);
    Workshop.edit(out.resolve("yaml/imported/bell.yml"), "by 1", "by 2");

    WorldObject bell = Workshop.from(out).world.named("bell");

    assertThat(bell.members().methods().get("simulate").author()).isEqualTo(named("ann"));
  }
}
