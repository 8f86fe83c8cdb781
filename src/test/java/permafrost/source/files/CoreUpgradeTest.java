package permafrost.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.Workshop;

class CoreUpgradeTest {
  private static final String CORE =
      """
      object #0 str welcome = "one"; endobject
      object $thing
        with published = 1;
        public float size = 1.5;
        method a return "a1"; endmethod
        method b return "b1"; endmethod
        method c return "c1"; endmethod
      endobject
      """;

  private static final String CORE_WITH_NEW =
      CORE.replace("\"a1\"", "$new.f") + "object $new method f return 1; endmethod endobject";

  private final Workshop shop = Workshop.withPlayers();

  private static void useCore(Workshop shop, String core) {
    shop.sources.useCore(new Bundle("core", new TreeMap<>(Map.of("core.cool", core))));
  }

  private static Report upgrade(Workshop shop, String core) {
    useCore(shop, core);
    assertThat(shop.sources.coreIsOutdated()).isTrue();
    return shop.sources.upgradeCore();
  }

  @BeforeEach
  void install() {
    useCore(shop, CORE);
    shop.sources.upgradeCore();
  }

  @Test
  void localEditsAreKeptAndTheRestIsUpdated() {
    shop.play("wiz", "compile($thing, \"a\", \"return 0;\"); compile($thing, \"mine\", \"\");");

    Report report =
        upgrade(
            shop,
            CORE.replace("a1", "a2").replace("b1", "b2").replace("method c", "method d")
                + "object $new parents $thing; endobject");

    assertThat(report.conflicts()).hasSize(1);
    assertThat(shop.wizard("{$new.a, $new.b, sort(methods($thing))}"))
        .isEqualTo("{0, \"b2\", {\"a\", \"b\", \"d\", \"mine\"}}");
    assertThat(shop.sources.coreIsOutdated()).isFalse();
  }

  @Test
  void aShortFileChangesOnlyWhatItNamesAndCountsAsALocalEdit() {
    shop.load(
        "object $thing method a return 0; endmethod endobject object #0 welcome = \"ours\"; endobject");

    upgrade(shop, CORE.replace("a1", "a2").replace("one", "two"));

    assertThat(shop.wizard("{$thing.a, $thing.b, $welcome}")).isEqualTo("{0, \"b1\", \"ours\"}");
  }

  @Test
  void aShortFileGivesANewValueAndKeepsTheDeclaration() {
    shop.load("object $thing size = 2; endobject");

    assertThat(shop.as("ann", "$thing.size")).isEqualTo("2.0");
  }

  @Test
  void aNameThatWasGivenToAnotherObjectLeavesThatObjectAlone() {
    shop.play("wiz", "setvar(#0, \"thing\", create($thing));");

    upgrade(shop, CORE.replace("a1", "a2"));

    assertThat(shop.wizard("{$thing.a, methods($thing)}")).isEqualTo("{\"a2\", {}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"create({})", "\"text\"", "#-1", "#999"})
  void theCoreDoesWithoutANameThatTheWorldUses(String value) {
    shop.play("wiz", "setvar(#0, \"new\", " + value + "); setvar(#0, \"core_new\", 7);");
    String before = shop.wizard("$new");

    assertThat(upgrade(shop, CORE_WITH_NEW).isClean()).isTrue();

    assertThat(shop.wizard("{$thing.a, $core_core_new.f, $core_new}")).isEqualTo("{1, 1, 7}");
    assertThat(shop.wizard("$new")).isEqualTo(before);
  }

  @Test
  void aCommentDeclaresNoName() {
    upgrade(shop, "// No object $welcome is meant.\n" + CORE.replace("\"a1\"", "$welcome"));

    assertThat(shop.wizard("$thing.a")).isEqualTo("\"one\"");
  }

  @Test
  void aSubstituteNameOutlastsTheClashAndAnExport(@TempDir Path out) throws IOException {
    shop.play("wiz", "setvar(#0, \"new\", 7);");
    upgrade(shop, CORE_WITH_NEW);
    shop.play("wiz", "rm_var(#0, \"new\");");
    shop.export(out);
    Workshop copy = Workshop.from(out);

    assertThat(upgrade(copy, CORE_WITH_NEW.replace("return 1", "return 2")).isClean()).isTrue();

    assertThat(copy.wizard("{$thing.a, $core_new.f, has_var(#0, \"new\")}")).isEqualTo("{2, 2, 0}");
  }

  @Test
  void parentsThatTheWorldAddedAreKeptBesideTheCoresNewOnes() {
    String withHeir = CORE + "object $old endobject object $heir parents $thing, $old; endobject";
    upgrade(shop, withHeir);
    shop.load("object $first endobject object $last endobject");
    shop.play("wiz", "chparents($heir, {$first, $thing, $old, $last});");

    Report report = upgrade(shop, withHeir.replace("$old;", "$new;") + " object $new endobject");

    assertThat(report.problems()).isEmpty();
    assertThat(shop.wizard("parents_of($heir) == {$first, $thing, $new, $last}")).isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $thing               | $new, $thing
          $mail                | $new, $far_mail, $mail
          $mail, $thing        | $new, $mail, $thing, $far_mail
          $thing, $our_mail    | $new, $thing, $far_mail, $our_mail
          """)
  void aWorldThatChangedTheCoresParentsGetsTheNewOnesButNoneThatItRemoved(
      String edited, String merged) {
    String withMail = CORE + "object $mail endobject ";
    upgrade(shop, withMail + "object $heir parents $thing, $mail; endobject");
    shop.load("object $our_mail parents $mail; endobject");
    shop.play("wiz", "chparents($heir, {" + edited + "});");

    Report report =
        upgrade(
            shop,
            withMail
                + """
                object $heir parents $new, $thing, $far_mail; endobject
                object $far_mail parents $mail; endobject
                object $new endobject
                """);

    assertThat(report.conflicts()).hasSize(1);
    assertThat(shop.wizard("parents_of($heir)")).isEqualTo(shop.wizard("{" + merged + "}"));
  }

  @Test
  void whatBuildsOnAnObjectThatTheWorldDestroyedIsLeftOutOfEveryLaterCore() {
    String withMail = CORE + "object $mail endobject ";
    upgrade(shop, withMail + "object $heir parents $thing; endobject");
    shop.play("wiz", "destroy($mail);");
    String newer =
        withMail
            + """
            object $heir parents $new, $far_mail; endobject
            object $far_mail parents $mail; endobject
            object $new endobject
            """;

    Report report = upgrade(shop, newer);
    Report later = upgrade(shop, newer.replace("a1", "a2"));

    assertThat(report.problems()).anyMatch(line -> line.contains("$far_mail is left out"));
    assertThat(later.errors()).isZero();
    assertThat(shop.wizard("parents_of($heir) == {$new, $thing}")).isEqualTo("1");
    assertThat(shop.wizard("{$heir.a, valid($far_mail), has_var(#0, \"core_far_mail\")}"))
        .isEqualTo("{\"a2\", 0, 0}");
  }

  @Test
  void aParentThatWouldMakeACycleWithTheWorldsIsAConflict() {
    upgrade(shop, CORE + "object $egg parents $thing; endobject object $hen endobject");
    shop.play("wiz", "chparents($hen, {$egg});");

    Report report =
        upgrade(shop, CORE + "object $egg parents $hen; endobject object $hen endobject");

    assertThat(report.conflicts()).hasSize(1);
    assertThat(shop.wizard("{parents_of($egg), parents_of($hen)} == {{$thing}, {$egg}}"))
        .isEqualTo("1");
  }

  @Test
  void whatTheCoreDropsStaysIfTheWorldsCodeUsesIt() {
    upgrade(
        shop,
        CORE
            + """
            object $mail
              num most = 3;
              num unused = 4;
              method send return this.check; endmethod
              method check return this.limit; endmethod
              method limit return most; endmethod
              method sort return 5; endmethod
              method moved return 6; endmethod
              method idle return 7; endmethod
            endobject
            """);
    shop.play("wiz", "compile($mail, \"send\", \"return 10 * this.check;\");");
    shop.load(
        "object $ours method f(o) return $mail.sort + $mail.moved + o.idle; endmethod endobject");

    Report report =
        upgrade(
            shop,
            CORE
                + """
                object $mail method send return 0; endmethod method g this.moved; endmethod endobject
                object $far_mail parents $mail; method moved return 8; endmethod endobject
                """);

    assertThat(shop.wizard("{$mail.send, sort(methods($mail)), has_var($mail, \"unused\")}"))
        .isEqualTo("{30, {\"check\", \"g\", \"limit\", \"send\", \"sort\"}, 0}");
    assertThat(report.problems()).anyMatch(line -> line.contains("method sort stays"));
  }

  @Test
  void aNewMethodOrVerbThatMeetsOneOfTheWorldsGetsAWarning() {
    String older = CORE + "object $library method maker endmethod endobject";
    upgrade(shop, older);
    shop.load(
        """
        object $child parents $thing; method a endmethod method maker endmethod endobject
        object $other parents $thing; verb "@hide" = a; endobject
        object $stranger method maker endmethod endobject
        """);

    Report report =
        upgrade(
            shop,
            older.replace(
                "method c", "verb \"@hi*de @unhide\" = b; method maker endmethod method c"));

    assertThat(report.problems())
        .filteredOn(line -> line.contains("is new in the core"))
        .satisfiesExactly(
            line -> assertThat(line).contains("method maker").endsWith("its own on $child"),
            line -> assertThat(line).contains("verb @hide").endsWith("its own on $other"));
  }

  @Test
  void aNewerCoreAddsNothingToHistory() {
    shop.play("wiz", "compile($thing, \"c\", \"return 0;\");");

    upgrade(shop, CORE.replace("a1", "a2"));

    assertThat(shop.wizard("lengthof(history($thing))")).isEqualTo("1");
  }

  @Test
  void aFileWithItsOwnNumbersDoesNotOverwriteTheCore() {
    Report report = shop.merge(Mode.MERGE, "object #5 method a endmethod endobject");

    assertThat(report.problems().get(0)).contains("#5 is already an object of the core");
  }

  @Test
  void anExportedWorldCanStillBeUpgraded(@TempDir Path out) throws IOException {
    shop.play("wiz", "rm_method($thing, \"c\")");
    shop.export(out);
    Workshop copy = Workshop.from(out);

    assertThat(upgrade(copy, CORE.replace("a1", "a2")).isClean()).isTrue();
    assertThat(copy.wizard("{$thing.a, methods($thing)}")).isEqualTo("{\"a2\", {\"a\", \"b\"}}");
  }

  @Test
  void aConflictThatWasSettledForTheCoreDoesNotComeBack() {
    shop.play("wiz", "compile($thing, \"a\", \"\"); compile($thing, \"b\", \"return 0;\");");
    String second = CORE.replace("a1", "a2").replace("b1", "b2");
    assertThat(upgrade(shop, second).conflicts()).hasSize(2);
    shop.merge(Mode.FORCE, second.replace("b2", "b1"));

    Report report = upgrade(shop, second.replace("a2", "a3"));

    assertThat(report.conflicts()).hasSize(1);
    assertThat(shop.wizard("{$thing.a, $thing.b}")).isEqualTo("{\"a3\", 0}");
  }
}
