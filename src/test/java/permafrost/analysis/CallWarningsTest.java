package permafrost.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.lang.Diagnostic;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.Workshop;
import permafrost.source.files.SourceFiles;
import permafrost.vm.Limits;

class CallWarningsTest {
  private static final String LIBRARY =
      """
      object $words
        with published = 1;
        public num count;
        public obj favourite = $words;
        num secret;
        method list_of(list items, str last = pad("(", 2)) endmethod
        method first(one, @rest) endmethod
        method anything endmethod
      endobject
      object $vault
        with owner = $bob;
        num combination;
        method open(hidden_name) endmethod
        protected method reset(a, b) endmethod
      endobject
      """;

  private final Workshop workshop = Workshop.withPlayers();

  private static List<String> messages(Report report) {
    return report.texts().stream()
        .flatMap(text -> text.all().stream())
        .map(CallWarningsTest::inBrief)
        .toList();
  }

  private static String inBrief(Diagnostic found) {
    return found.message() + (found.hint() == null ? "" : "; " + found.hint());
  }

  private List<String> warningsFor(String body) {
    String text = "object $bell parents $words; method ring(x) " + body + " endmethod endobject";
    // The caller comes first, so its receivers do not exist yet when it is read.
    return messages(workshop.merge(Mode.CHECK, text, LIBRARY)).stream()
        .filter(message -> !message.contains("wizard's code"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $words.lsit_of({});     | $words has no method 'lsit_of'; did you mean 'list_of'?
          this.rnig(1);           | $bell has no method 'rnig'; did you mean 'ring'?
          this.("rnig")(1);       | $bell has no method 'rnig'; did you mean 'ring'?
          $"{this.zzz}";          | $bell has no method 'zzz'
          #0.zzz();               | #0 has no method 'zzz'
          this.secret;            | $bell has no method 'secret'; its variable is not public, so write 'secret' alone
          $words.count(1);        | 'count' is a variable, so it takes no arguments
          this.ring();            | 'ring' takes 1 argument, and this gives it 0; method ring(x)
          this.ring(1, 2, @x);    | 'ring' takes 1 argument, and this gives it at least 2; method ring(x)
          $words.FIRST;           | 'FIRST' takes at least 1 argument, and this gives it 0; method first(one, @rest)
          $words.list_of(1, 2, 3);| 'list_of' takes 1 to 2 arguments, and this gives it 3; method list_of(list items, str last = pad("(", 2))
          pass(x);                | no parent has a method 'ring' to pass to
          $wrods.count;           | nothing is named $wrods; did you mean '$words'?
          lengthof(x, x);         | 'lengthof' does not take 2 arguments; write lengthof(value)
          try this.zzz(); catch (any) endtry              | $bell has no method 'zzz'
          try x; catch (E_METHODNF) this.zzz(); endtry    | $bell has no method 'zzz'
          ignore E_NARGS; x = listappend(x, this.zzz);    | $bell has no method 'zzz'
          """)
  void aCallThatIsSureToFailGetsAWarning(String body, String warning) {
    assertThat(warningsFor(body)).containsExactly(warning);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$words.list_of({}); $words.List_Of({}, \"or\"); this.anything(1, 2, 3);",
        "$words.count; this.count(); this.count(@x); this.ring(@x); this.first(1, @x);",
        "x.zzz(); player.zzz(); this.(x)(); #999.zzz(); #13@west.zzz();",
        "$words.favourite.zzz();",
        "this.call_verb(\"ring\");",
        "$words.secret = 1; this.secret += 1;",
        "this.zzz(); ignore E_METHODNF;",
        "ignore E_NARGS; this.ring(); lengthof();",
        "ignore E_VARNF; $zzz;",
        "try if (x) this.zzz(); endif catch (E_TYPE, E_METHODNF) endtry",
        "if (find_method(this, \"zzz\")) this.zzz(); endif",
        "return has_var(#0, \"zzz\") && $zzz;"
      })
  void aCallThatMayWorkOrIsExpectedToFailGetsNone(String body) {
    assertThat(warningsFor(body)).isEmpty();
  }

  @Test
  void thisMayBeAnyDescendantWithAnyOtherParents() {
    String family =
        """
        object $animal
          method live this.speak(); this.fly(1); this.legs; this.swim(); this.fly(); endmethod
        endobject
        object $wings method fly(height) endmethod endobject
        object $fins method swim endmethod endobject
        object $bird parents $animal; endobject
        object $crow parents $bird; method speak endmethod endobject
        object $gull parents $bird, $wings; endobject
        object $emu parents $bird; public num legs = 2; endobject
        object $keeper method visit $animal.speak(); endmethod endobject
        """;
    assertThat(messages(workshop.merge(Mode.CHECK, family)))
        .containsExactly(
            "$animal has no method 'swim'",
            "$animal has no method 'fly'",
            "$animal has no method 'speak'");
  }

  @Test
  void aTeamsNameIsAKnownReceiver() {
    String team =
        """
        object $forest with team = "forest"; endobject
        object $forest.wolf
          with author = $forest;
          method howl $forest.wolf.howl(); $forest.wolf.hwol(); $forest.wlof; endmethod
        endobject
        """;
    assertThat(messages(workshop.merge(Mode.CHECK, team)))
        .containsExactly(
            "$forest.wolf has no method 'hwol'; did you mean 'howl'?",
            "$forest has no method 'wlof'; did you mean 'wolf'?");
  }

  @Test
  void aMethodTooBrokenToReadIsNotCalledMissing() {
    String text = "object $a method f(,) endmethod method g this.f(); endmethod endobject";
    assertThat(messages(workshop.merge(Mode.CHECK, text))).hasSize(1);
  }

  @Test
  void aWarningTellsAStrangerNoMoreThanTheCallWould() {
    workshop.merge(Mode.MERGE, LIBRARY);
    String calls =
        "method f $vault.combination; $vault.combinatoin; $vault.open; $vault.reset; endmethod";

    assertThat(workshop.program("ann", "$ann", calls)).isEqualTo("{}");

    assertThat(workshop.shown.stream().filter(line -> !line.contains("method f")))
        .map(line -> line.replaceAll("^.*warning: |^[ |^]*", ""))
        .containsExactly(
            "$vault has no method 'combination'",
            "",
            "$vault has no method 'combinatoin'",
            "",
            "'open' takes 1 argument, and this gives it 0",
            "");
  }

  @Test
  void aWorldTooLargeToSurveyCostsNoSaveItsBudget() {
    workshop.play("wiz", "for i in [1..30000] create($ann); endfor");
    workshop.machine.vm().setLimits(Limits.STANDARD.withTicks(100_000));

    assertThat(workshop.program("ann", "$ann", "method f this.zzz; endmethod")).isEqualTo("{}");
    assertThat(workshop.shown).isEmpty();
  }

  @Test
  void anImportThatRemovesAMethodNamesItsCallers() {
    workshop.load("object $rpg with published = 1; method pay endmethod endobject");
    workshop.program("ann", "$ann", "method buy $rpg.pay(); endmethod");
    workshop.program("bob", "$bob", "method tip(bank) bank.pay(); endmethod");

    Report report =
        workshop.merge(
            Mode.MERGE, "object $rpg with published = 1; method give endmethod endobject");

    assertThat(messages(report))
        .containsExactly(
            "the removed method 'pay' is still called by $ann.buy, and may be called by $bob.tip;"
                + " '@uses $rpg.pay' lists the lines");
  }

  @Test
  void aCheckOfAnExportSeesTheCallersInFilesThatWereNotEdited(@TempDir Path folder)
      throws IOException {
    workshop.load("object $rpg method pay endmethod endobject");
    workshop.program("ann", "$ann", "method buy $rpg.pay(); endmethod");
    for (String path : workshop.export(folder).keySet()) {
      Path file = folder.resolve(path);
      Files.writeString(file, Files.readString(file).replace("method pay", "method give"));
    }

    assertThat(check(folder)).containsExactly("$rpg has no method 'pay'");
  }

  @Test
  void codeInYamlIsCheckedWhereItStands(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("gong.yml"), "name: gong\nsimulate_cool: this.emitt(\"x\");\n");
    Report report =
        Workshop.bare()
            .sources
            .checker()
            .check(SourceFiles.read(SourceFiles.find(folder)), line -> {})
            .get(0);

    assertThat(report.problems().get(0))
        .endsWith("gong.yml:2:21: warning: $gong has no method 'emitt'");
  }

  @Test
  void theBundledCodeGetsNoWarning() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("db"))) {
      for (Path folder : folders.filter(Files::isDirectory).toList()) {
        assertThat(check(folder)).as("%s", folder).isEmpty();
      }
    }
  }

  private static List<String> check(Path folder) throws IOException {
    var files = SourceFiles.read(SourceFiles.find(folder));
    return Workshop.bare().sources.checker().check(files, line -> {}).stream()
        .flatMap(report -> messages(report).stream())
        .toList();
  }
}
