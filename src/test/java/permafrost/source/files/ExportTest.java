package permafrost.source.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static permafrost.source.Workshop.edit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.source.Conflict;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.Workshop;
import permafrost.value.CoolList;

/** Exporting, and importing what was exported. */
class ExportTest {
  private final Workshop shop = Workshop.withPlayers();
  @TempDir Path out;
  @TempDir Path again;
  private Path ball;

  @BeforeEach
  void makeBall() {
    shop.load(
        """
        object $toy with published = 1; public str name = "toy"; num size; endobject
        object $ball
          parents $toy;
          with owner = $ann;
          public num kicks = 0;
          author $ann
          method sound return "thud"; endmethod
          author #0
          method bulk return size; endmethod
        endobject
        """);
    ball = out.resolve("6-ball.cool");
  }

  private Workshop assertRoundTrip() throws IOException {
    Map<String, String> first = shop.export(out);
    Workshop copy = Workshop.from(out);
    assertThat(copy.export(again)).isEqualTo(first);
    return copy;
  }

  /** Files in people's repositories hold these fingerprints, so they must never change. */
  @Test
  void theFormatIsFixed() throws IOException {
    assertThat(shop.export(out).get("6-ball.cool"))
        .isEqualTo(
"""
object $ball
  parents $toy;
  with owner = #3;
  with author = #3;
  with id = 6;
  with exported = "m7HBN97s:rCdU8iCa:AA0b5YUI2yUQtg3ZUVcRMWSQU_K1jSMQWS4AVChyMoGPco3Np8Hzqo_rqa0EP9Q0QKAYSevMUYdIdFbpNNfX";

  public num kicks = 0;

  method sound return "thud"; endmethod

  author #0
  method bulk return size; endmethod
endobject
""");
  }

  @Test
  void anExportThatNamesEachAuthorKeepsThem() throws IOException {
    shop.export(out);
    Files.writeString(
        ball,
"""
object $ball
  parents $toy;
  with owner = #3;
  with id = 6;
  with exported = "jbGmrc9V:rCdU8iCa:AA0b5YUI2yUQtg3ZUVcRMWSQU_K1jSMQWS4AVChyMoGPco3Np8Hzqo_rqa0EP9Q0QKAYSevMUYdIdFbpNNfX";

  public num kicks = 0;

  author #3
  method sound return "thud"; endmethod

  method bulk return size; endmethod
endobject
""");
    Workshop copy = Workshop.from(out);
    assertThat(copy.world.named("ball").members().authors().map(Object::toString))
        .containsExactly("#3", "#0");
  }

  @Test
  void everyKindOfValueSurvives() throws IOException {
    shop.play(
        "wiz",
        """
        var deep = 1;
        for i in [1..100] deep = {deep}; endfor
        setvar($ball, "deep", deep);
        setvar($ball, "all", {-9223372036854775807 - 1, -0.0, 1.0e-7, 2.0e23, 0.1, #-1, #-7, #999, E_DIV,
          "", "+\\"\\\\\\n\\t😀é", style("x", "red"), repeat("long ", 100), {}, [], [{1} => [#1 => 1.0]]});
        """);
    shop.world.set(shop.world.named("ball"), "raw", CoolList.of("a\r\nb\r", "\0\u2028\uFEFF"));
    shop.program(
        "ann", "$ball", "any loose = 1; float whole = 2; num state; str author; num with;");

    Workshop copy = assertRoundTrip();

    for (String name : List.of("deep", "all", "raw", "loose", "whole")) {
      assertThat(copy.world.named("ball").get(name)).isEqualTo(shop.world.named("ball").get(name));
    }
  }

  @Test
  void whatTheServerHoldsSurvives() throws IOException {
    shop.program("ann", "$ball", "state rolling begin: kicks += 1; sleep(9); kicks = 99; endstate");
    shop.program("ann", "$ball", "method roll state rolling; endmethod");
    shop.play("wiz", "force_move($ball, $bob); force_move($ann, $bob); force_move($toy, $bob);");
    shop.play("wiz", "destroy(create($toy)); $ball.roll(); set_quota($ann, \"bytes\", 1);");

    Workshop copy = assertRoundTrip();

    assertThat(
            copy.wizard(
                "{contents($bob) == {$ball, $ann, $toy}, role($ann), current_state($ball)}"))
        .isEqualTo("{1, \"programmer\", \"rolling\"}");
    assertThat(copy.wizard("method_info($ball, \"sound\")[\"author\"] == $ann")).isEqualTo("1");
    assertThat(copy.wizard("{usage($ann)[\"max_bytes\"], create($toy)}")).isEqualTo("{1, #8}");
    assertThat(copy.wizard("set_quota($ann, \"bytes\", 9999); sleep(1); $ball.kicks"))
        .isEqualTo("1");
  }

  @Test
  void verbsAndCommentsSurvive() throws IOException {
    shop.program("ann", "$ball", "// Last.\nmethod z endmethod // Beside.\r\r\n// Closing.");
    shop.program("ann", "$ball", "/* with exported = \"AAAAAAAA:BBBBBBBB:\"; */ parents $toy;");
    shop.program("ann", "$ball", "method later endmethod /* a\nb */ verb \"v\" = z; // On a verb.");
    shop.play(
        "ann",
        "for p in ({\"\", \"in\", \"on\", \"on\", \"\"}) add_verb($ball, \"put\", p, \"m\" + p); endfor");
    shop.play(
        "ann",
        "add_verb($ball, \"a\\\"b\", \"\", \"z\"); compile($ball, \"c\", \"// Only this.\");");

    assertThat(assertRoundTrip().wizard("verbs($ball)")).isEqualTo(shop.wizard("verbs($ball)"));
    assertThat(shop.sources.export(out, false).written()).isZero();
  }

  @Test
  void anyNameGivesASafeFileName() throws IOException {
    shop.play(
        "wiz",
        """
        for name in ({"../../etc/passwd", "CON", "con", "a:b*?\\n", "雪", repeat("x", 999), "."})
          setvar(create($toy), "name", name);
        endfor
        """);
    shop.load("object #12345 endobject");

    assertRoundTrip();

    assertThat(Workshop.filesIn(out).keySet())
        .contains("7-etc-passwd.cool", "8-con.cool", "9-con.cool", "10-a-b.cool", "11.cool")
        .contains("12-" + "x".repeat(40) + ".cool", "13.cool", "12000/12345.cool");
  }

  @Test
  void sourceLoadsAgainAfterWhatItNamesHasGone() throws IOException {
    shop.play(
        "wiz",
        "setvar($ball, \"name\", \"ball\"); rm_var($toy, \"size\"); rm_var($toy, \"name\");");
    shop.play("wiz", "setvar($toy, \"name\", 5);");
    shop.world
        .transaction()
        .atomically(() -> shop.world.destroy(shop.world.named("ann"), shop.world.system()));

    assertThat(assertRoundTrip().wizard("$ball.bulk")).isEqualTo("raised E_VARNF");

    shop.play("wiz", "rm_var(#0, \"toy\")");
    edit(ball, "thud", "boing");
    assertThat(shop.merge(Mode.MERGE, ball).isClean()).isTrue();
    assertThat(shop.wizard("{$ball.sound, parents_of($ball)}")).isEqualTo("{\"boing\", {#5}}");
  }

  @Test
  void windowsLineEndsAndMarksChangeNothing() throws IOException {
    Map<String, String> first = shop.export(out);
    for (var file : first.entrySet()) {
      Files.writeString(
          out.resolve(file.getKey()), "\uFEFF" + file.getValue().replace("\n", "\r\n"));
    }

    assertThat(Workshop.from(out).export(again)).isEqualTo(first);
    assertThat(shop.sources.export(out, false).written()).isZero();
  }

  @Test
  void exportEditPlayImport() throws IOException {
    shop.play("wiz", "setvar($ball, \"kicks\", 3)");
    shop.export(out);
    edit(ball, "thud", "boing");
    edit(ball, "  author #0\n  method bulk return size; endmethod\n", "");
    shop.play("wiz", "setvar($ball, \"kicks\", 5); force_move($ball, $bob); destroy(#5);");

    assertThat(shop.merge(Mode.MERGE, out).problems()).isEmpty();
    assertThat(
            shop.wizard(
                "{$ball.kicks, $ball.sound, methods($ball), location($ball) == $bob, valid(#5)}"))
        .isEqualTo("{5, \"boing\", {\"sound\"}, 1, 0}");

    edit(ball, "boing", "splat");
    assertThat(shop.merge(Mode.MERGE, out).problems()).isEmpty();
    assertThat(shop.wizard("$ball.sound")).isEqualTo("\"splat\"");
  }

  @Test
  void undoingAnEditInGitUndoesItInTheWorld() throws IOException {
    String original = shop.export(out).get("6-ball.cool");
    edit(ball, "thud", "boing");
    shop.merge(Mode.MERGE, out);
    shop.export(out);

    Files.writeString(ball, original);
    shop.merge(Mode.MERGE, out);

    assertThat(shop.wizard("$ball.sound")).isEqualTo("\"thud\"");
  }

  @Test
  void whatWentBackToItsImportedValueAfterTheExportStaysSo() throws IOException {
    shop.export(out);
    Workshop clone = Workshop.from(out);
    clone.play("wiz", "setvar($ball, \"kicks\", 1)");
    clone.export(out);
    clone.play("wiz", "setvar($ball, \"kicks\", 0)");
    edit(ball, "thud", "boing");

    assertThat(clone.merge(Mode.MERGE, out).problems()).isEmpty();
    assertThat(clone.wizard("{$ball.kicks, $ball.sound}")).isEqualTo("{0, \"boing\"}");
  }

  @Test
  void changesReachAnotherWorldThatImportedAnEarlierExport() throws IOException {
    shop.export(out);
    Workshop mine = Workshop.from(out);
    Workshop hers = Workshop.from(out);
    mine.play("wiz", "setvar($ball, \"kicks\", 7)");

    shop.play("ann", "compile($ball, \"sound\", \"return 1;\")");
    shop.export(out);
    assertThat(mine.merge(Mode.MERGE, out).problems()).isEmpty();
    assertThat(hers.merge(Mode.MERGE, out).problems()).isEmpty();
    assertThat(mine.wizard("{$ball.kicks, $ball.sound}")).isEqualTo("{7, 1}");

    hers.play("ann", "rm_method($ball, \"bulk\"); create($toy);");
    hers.export(out);
    assertThat(mine.merge(Mode.MERGE, out).problems()).isEmpty();
    assertThat(mine.wizard("{$ball.kicks, methods($ball), valid(#7)}"))
        .isEqualTo("{7, {\"sound\"}, 1}");
    assertThat(shop.merge(Mode.MERGE, out).conflicts()).isEmpty();
    assertThat(shop.wizard("methods($ball)")).isEqualTo("{\"sound\"}");
  }

  @Test
  void workDoneInAnotherWorldComesHomeWithoutFalseConflicts() throws IOException {
    shop.export(out);
    Workshop staging = Workshop.from(out);

    for (int round = 1; round <= 3; round++) {
      shop.play("wiz", "setvar($ball, \"kicks\", %d)".formatted(round));
      staging.play("ann", "compile($ball, \"sound\", \"return %d;\")".formatted(round));
      staging.export(out);

      assertThat(shop.merge(Mode.MERGE, out).problems()).isEmpty();
      assertThat(shop.wizard("$ball.kicks == %d && $ball.sound".formatted(round)))
          .isEqualTo(String.valueOf(round));

      shop.export(out);
      assertThat(staging.merge(Mode.MERGE, out).problems()).isEmpty();
    }
  }

  @Test
  void aMemberThatBothWorldsChangedIsAConflictAtHome() throws IOException {
    shop.export(out);
    Workshop staging = Workshop.from(out);
    shop.play("wiz", "setvar($ball, \"kicks\", 1)");
    staging.play("wiz", "setvar($ball, \"kicks\", 2); rm_method($ball, \"bulk\");");
    Map<String, String> changed = staging.export(out);

    assertThat(shop.merge(Mode.MERGE, out).conflicts()).hasSize(1);
    assertThat(shop.merge(Mode.MERGE, out).conflicts()).hasSize(1);
    assertThat(shop.wizard("{$ball.kicks, methods($ball)}")).isEqualTo("{1, {\"sound\"}}");
    assertThat(Workshop.from(out).export(again)).isEqualTo(changed);
  }

  @Test
  void twoExportsEditedApartBothGoIn() throws IOException {
    shop.export(out);
    shop.play("wiz", "setvar($ball, \"kicks\", 1)");
    shop.export(again);
    edit(ball, "thud", "boing");
    edit(again.resolve("6-ball.cool"), "return size", "return 9");

    shop.merge(Mode.MERGE, out);
    shop.merge(Mode.MERGE, again);

    assertThat(shop.wizard("{$ball.kicks, $ball.sound, $ball.bulk}"))
        .isEqualTo("{1, \"boing\", 9}");
  }

  @Test
  void wordsThatAreKeywordsElsewhereSurviveAsNames() throws IOException {
    shop.play(
        "wiz",
        """
        for word in (explode("state with author public protected privileged native float any this true e_x null"))
          setvar($ball, word, 1);
          compile($ball, word, "return 1;");
          add_verb($ball, word, "", word);
          setvar(#0, word, create($toy));
          create(getvar(#0, word));
        endfor
        """);

    assertThat(assertRoundTrip().wizard("{$ball.author, $ball.native, $ball.state}"))
        .isEqualTo("{1, 1, 1}");
  }

  @Test
  void bothSidesEditingOneMemberIsAConflict() throws IOException {
    shop.export(out);
    edit(ball, "kicks = 0", "kicks = 100");
    shop.play("wiz", "setvar($ball, \"kicks\", 5)");

    Report report = shop.merge(Mode.MERGE, out);

    assertThat(report.conflicts()).hasSize(1);
    assertThat(report.problems().get(2)).endsWith("the world has 5");
    assertThatThrownBy(() -> shop.export(out)).hasMessageContaining("6-ball.cool");
  }

  @Test
  void anEditedMethodIsChecked() throws IOException {
    shop.export(out);
    edit(ball, "return size", "return sise");

    assertThat(shop.merge(Mode.MERGE, out).problems().get(0)).contains("no variable named 'sise'");
  }

  @Test
  void aResetMakesObjectsWhatTheFilesSay() throws IOException {
    Map<String, String> first = shop.export(out);
    shop.play("wiz", "setvar($ball, \"kicks\", 5); compile($ball, \"f\", \"\"); destroy($toy);");

    assertThat(shop.merge(Mode.MERGE, out).summary()).contains("2 objects since the export");
    shop.merge(Mode.RESET, out);

    assertThat(shop.export(again)).isEqualTo(first);
  }

  @Test
  void aNewFileBesideAnExportDoesNotGetTheNumberOfADestroyedObject() throws IOException {
    shop.play("wiz", "destroy(create($toy))");
    shop.export(out);
    Files.writeString(out.resolve("new.cool"), "object $new endobject");

    assertThat(Workshop.from(out).wizard("$new")).isEqualTo("#8");
  }

  @Test
  void aCopiedFileMakesANewObject() throws IOException {
    String text = shop.export(out).get("6-ball.cool");

    shop.load(text.replace("object $ball", "object $orb").replace("  with id = 6;\n", ""));

    assertThat(shop.wizard("{$orb != $ball, $orb.sound}")).isEqualTo("{1, \"thud\"}");
  }

  @Test
  void onlyTheFilesOfObjectsThatAreGoneAreRemoved() throws IOException {
    shop.load("object #2500 endobject");
    shop.export(out);
    Files.copy(ball, out.resolve("6-ball-backup.cool"));
    Files.writeString(out.resolve("77-mine.cool"), "object $mine endobject");
    Files.writeString(out.resolve("README.md"), "Ours.");
    shop.play("wiz", "destroy($ball); destroy(#2500);");

    assertThat(shop.export(out))
        .containsKeys("6-ball-backup.cool", "77-mine.cool", "README.md")
        .doesNotContainKey("6-ball.cool");
    assertThat(out.resolve("2000")).doesNotExist();
  }

  @Test
  void anEditThatWasNeverImportedIsNotOverwritten() throws IOException {
    shop.export(out);
    edit(ball, "thud", "boing");
    shop.play("wiz", "setvar($toy, \"size\", 4)");
    Map<String, String> before = Workshop.filesIn(out);

    assertThatThrownBy(() -> shop.export(out))
        .hasMessageContaining("6-ball.cool; import them first");
    assertThat(Workshop.filesIn(out)).isEqualTo(before);

    shop.sources.export(out, true);
    assertThat(ball).content().contains("thud");
  }

  @Test
  void aParentMayHaveALaterFileAndAnEditedOne() throws IOException {
    shop.load("object $late num depth = 1; endobject");
    shop.play("wiz", "program_object($toy, \"parents $late;\")");
    shop.export(out);
    edit(out.resolve("7-late.cool"), "num depth = 1;", "num depth = 1; float pitch;");
    Files.writeString(
        out.resolve("00.cool"),
        "object $tiny parents $ball; pitch = 2; method f return pitch; endmethod endobject");

    assertThat(Workshop.from(out).wizard("$tiny.f")).isEqualTo("2.0");
  }

  @Test
  void aParentWhoseFileIsMissingIsAnError() throws IOException {
    shop.export(out);
    Files.delete(out.resolve("5-toy.cool"));

    assertThat(Workshop.bare().merge(Mode.MERGE, out).problems().get(0))
        .contains("6-ball.cool:1:8: error: there is no object #5 to be a parent");
  }

  @Test
  void anEditToTheFileOfADestroyedObjectIsAConflict() throws IOException {
    shop.export(out);
    edit(ball, "thud", "boing");
    shop.play("wiz", "destroy($ball)");

    assertThat(shop.merge(Mode.MERGE, out).conflicts())
        .map(Conflict::kind)
        .containsExactly(Conflict.Kind.DESTROYED);
    shop.merge(Mode.FORCE, out);
    assertThat(shop.wizard("$ball.sound")).isEqualTo("\"boing\"");
  }
}
