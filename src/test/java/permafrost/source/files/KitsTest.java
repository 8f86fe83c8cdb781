package permafrost.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.source.Report;
import permafrost.source.Workshop;
import permafrost.testing.Cli;

class KitsTest {
  private static final String KIT = Kits.ADVENTURE;

  private static Workshop bundled(boolean withDemo) {
    Workshop shop = Workshop.bare();
    shop.sources.installBundled(withDemo);
    return shop;
  }

  /** Upgrades to a kit in which one file has one text in place of another. */
  private static Report upgrade(Workshop shop, String file, String old, String replacement) {
    TreeMap<String, String> texts = new TreeMap<>(Bundle.kit(KIT).texts());
    texts.put(file, texts.get(file).replace(old, replacement));
    Kits kits = shop.sources.kits();
    kits.use(name -> new Bundle(name, texts));
    assertThat(kits.outdated()).containsExactly(KIT);
    return kits.upgrade(KIT);
  }

  @Test
  void theKitHasNoWarningsAndPlaysAsItsTranscriptsSay() {
    assertThat(Cli.run("check", "db/adventure")).matches("No errors in \\d+ files.\\s*");
    assertThat(Cli.run("test", "db/adventure/tests")).matches("(\\d+) tests: \\1 passed.\\s*");
  }

  @Test
  void aWorldWithoutTheKitIsLeftAlone() {
    Workshop shop = bundled(/* withDemo= */ false);
    assertThat(shop.sources.kits().outdated()).isEmpty();
    assertThat(shop.eval("{teams(), $rules_objects}")).isEqualTo("{{}, {}}");

    shop.load("object $adventure endobject");
    assertThat(shop.eval("install_kit(\"adventure\")")).isEqualTo("raised E_RANGE");
    assertThat(shop.sources.kits().outdated()).isEmpty();
  }

  @Test
  void aNewerKitKeepsLocalEditsAlsoAfterAnExport(@TempDir Path folder) throws IOException {
    Workshop first = bundled(/* withDemo= */ true);
    assertThat(first.sources.kits().outdated()).isEmpty();
    first.load("object $adventure.combat hit_percent = 50; endobject");
    first.export(folder);
    Workshop shop = Workshop.from(folder);

    Report broken = upgrade(shop, "parts/combat.cool", "= 67;", "= ;");
    assertThat(broken.isRefused()).isTrue();
    Report report = upgrade(shop, "parts/combat.cool", "= 67;", "= 90;");

    assertThat(report.problems()).isEmpty();
    assertThat(report.summary()).isEqualTo("0 objects created, 1 changed.");
    assertThat(shop.sources.kits().outdated()).isEmpty();
    assertThat(shop.world.named("adventure.combat").get("hit_percent")).isEqualTo(50L);
    assertThat(shop.world.named("adventure.combat").get("flee_percent")).isEqualTo(90L);
    assertThat(shop.world.named("adventure.rules").get("only_area")).hasToString("Old Tunnels");
  }

  @Test
  void noneOfTheKitIsAWizardsCode() {
    Workshop shop = bundled(/* withDemo= */ true);
    var team = shop.world.named(KIT);
    assertThat(shop.eval("lengthof(owned_by($adventure))"))
        .isEqualTo(String.valueOf(Bundle.kit(KIT).texts().size()));
    assertThat(shop.eval("foreign_code($adventure.combat)")).isEqualTo("{}");
    assertThat(shop.world.named("adventure.creature").members().methods().values())
        .allMatch(method -> method.author().equals(team));
  }
}
