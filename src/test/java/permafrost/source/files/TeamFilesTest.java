package permafrost.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.source.Mode;
import permafrost.source.Workshop;

/** A team's own names, and whose code a file gives an object. */
class TeamFilesTest {
  private static final String FOREST =
      """
      object $forest
        with team = "forest";
        with members = {$bob, $ann};
        with leads = {$ann};
        with max_objects = 7000;
        public obj boss = $forest.wolf;
      endobject
      """;
  private static final String BEAST =
      """
      object $forest.beast
        with published = true;
        method howl return "Awoo"; endmethod
        method sum(a, b) return a + b; endmethod
      endobject
      """;
  private static final String WOLF =
      """
      object $forest.Wolf
        parents $forest.beast;
        with location = $forest.den;
        list pack = {$forest.boss, $FOREST.beast};
        method howl return pass() to $forest.beast + "!"; endmethod
        method sum(a, b) return pass(lengthof(pack), this.howl() ? b : a) to $forest.beast; endmethod
      endobject
      object $forest.den endobject
      """;

  private final Workshop shop = Workshop.withPlayers();

  private static String authorOf(Workshop shop, String object, String method) {
    var author = shop.world.named(object).members().methods().get(method).author();
    return shop.world.nameOf(author);
  }

  private String firstProblem(String... texts) {
    return shop.merge(Mode.MERGE, texts).problems().get(0);
  }

  @Test
  void filesNameATeamsObjectsInAnyOrder() {
    shop.load(WOLF, BEAST, FOREST);
    assertThat(shop.as("ann", "$forest.wolf.howl()")).isEqualTo("\"Awoo!\"");
    assertThat(shop.as("ann", "$forest.wolf.sum(1, 40)")).isEqualTo("42");
    assertThat(shop.as("ann", "owner($forest.den) == $forest")).isEqualTo("1");
    assertThat(shop.as("ann", "$forest.boss == $forest.wolf")).isEqualTo("1");
    assertThat(shop.world.named("forest.wolf").location())
        .isEqualTo(shop.world.named("forest.den"));
    assertThat(authorOf(shop, "forest.beast", "howl")).isEqualTo("$forest");
    assertThat(shop.merge(Mode.MERGE, FOREST, BEAST, WOLF).summary())
        .isEqualTo("0 objects created, 0 changed.");
    shop.merge(Mode.RESET, FOREST, BEAST, WOLF);
    assertThat(shop.as("ann", "system_name($forest.den)")).isEqualTo("\"$forest.den\"");
  }

  @Test
  void listingsUseTheNamesAndLoadAgain() {
    shop.load(FOREST, BEAST, WOLF);
    assertThat(shop.as("ann", "list_members($forest.wolf)")).contains("parents $forest.beast;");
    assertThat(shop.as("ann", "program_object($forest.wolf, list_members($forest.wolf))"))
        .isEqualTo("{}");
    assertThat(shop.as("ann", "($forest.den in named_objects()) > 0")).isEqualTo("1");
    assertThat(shop.program("ann", "$forest.den", "parents $forest.baest;"))
        .contains("did you mean '$forest.beast'?");
  }

  @Test
  void aTeamCannotNameWhatIsNotItsOwn() {
    shop.load(FOREST, BEAST, WOLF, "object #90 endobject");
    shop.program("ann", "$forest", "public obj loot = #90; public obj far = #4000000; obj hid;");
    assertThat(shop.as("ann", "system_name(#90)")).isEqualTo("\"\"");
    assertThat(firstProblem("object $forest.loot endobject"))
        .contains("which $forest does not own");
    assertThat(firstProblem("object $forest.hid endobject"))
        .contains("private or inherited variable");
    assertThat(firstProblem("object $user.pet endobject")).contains("$user is no team");
    assertThat(firstProblem("object $forest.x with owner = $ann; endobject"))
        .contains("that team's");
    assertThat(firstProblem("object #-1.x endobject")).contains("only a team or a player");
    shop.load("object $forest.far endobject");
    assertThat(shop.as("ann", "$forest.far")).isEqualTo("#95");
  }

  @Test
  void aDestroyedObjectStaysSoUntilItsFileChanges() {
    shop.load(FOREST, BEAST, WOLF);
    shop.play("ann", "destroy($forest.beast)");
    assertThat(firstProblem(BEAST)).contains("was destroyed, and stays so");
    shop.load(BEAST.replace("Awoo", "Grr"));
    assertThat(shop.as("ann", "$forest.beast.howl()")).isEqualTo("\"Grr\"");
  }

  @Test
  void aTeamMayHaveThousandsOfNames() {
    shop.load(FOREST, BEAST, WOLF);
    shop.load(
        IntStream.range(0, 6000)
            .mapToObj(i -> "object $forest.n" + i + " parents $forest.beast; endobject\n")
            .collect(Collectors.joining()));
    assertThat(shop.as("ann", "system_name($forest.n5999)")).isEqualTo("\"$forest.n5999\"");
  }

  @Test
  void aTeamSurvivesAnExport(@TempDir Path out, @TempDir Path again) throws IOException {
    shop.load(FOREST, BEAST, WOLF);
    shop.load("object $forest.post author #0 method read return 1; endmethod endobject");
    Map<String, String> files = shop.export(out);
    assertThat(files.get("6-forest-beast.cool"))
        .startsWith("object $forest.beast\n  with owner = #5;\n  with author = #5;\n");
    Workshop copy = Workshop.from(out);
    assertThat(copy.export(again)).isEqualTo(files);
    assertThat(copy.wizard("team_info($forest)")).isEqualTo(shop.wizard("team_info($forest)"));
    assertThat(files.get("5-forest.cool")).contains("with max_objects = 7000;");
    assertThat(authorOf(copy, "forest.beast", "howl")).isEqualTo("$forest");
    assertThat(authorOf(copy, "forest.post", "read")).isEqualTo("#0");
  }

  @Test
  void oneClauseNamesTheAuthor() {
    shop.load(
        """
        object $kite
          with owner = $ann;
          with author = $ann;
          method fly endmethod
          author $bob method dip endmethod
        endobject
        """);
    assertThat(authorOf(shop, "kite", "fly")).isEqualTo("$ann");
    assertThat(authorOf(shop, "kite", "dip")).isEqualTo("$bob");
  }

  @Test
  void aWizardsCodeOnAnothersObjectGetsAWarning() {
    String text = "object $kite with owner = $%s; method fly endmethod endobject";
    shop.load(text.formatted("wiz"));
    assertThat(String.join("\n", shop.merge(Mode.MERGE, text.formatted("ann")).problems()))
        .contains("warning: this is a wizard's code, but no wizard owns $kite")
        .contains("with author = $ann;");
  }
}
