package permafrost.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.value.Literals;

class SourceBuiltinsTest {
  private final Workshop shop = Workshop.withPlayers();

  @BeforeEach
  void makeObjects() {
    shop.load(
        """
        object $thing with published = 1; public str name = "thing"; float speed; endobject
        object $bell parents $thing; with owner = $ann; endobject
        object $vault with owner = $bob; str secret = "x"; endobject
        """);
  }

  @Test
  void aListingShowsTheSourceAsTyped() {
    String members =
        """
          parents $thing;
          name = "bell";
          // How it sounds.
          /* Two
             lines. */
          public str sound = "Ding!";
          // To ring it.
          verb "r*ing" : "with" = ring;

          // Usage: ring
          protected method ring(num times=1)
        \t\treturn   sound;  // Odd spacing stays.
          endmethod // So does this.

        state idle
          begin: halt;
        endstate

          // The end.
        """;

    assertThat(shop.program("ann", "$bell", members)).isEqualTo("{}");

    assertThat(shop.as("ann", "list_members($bell)")).isEqualTo(Literals.print(members));
    assertThat(shop.as("ann", "decompile($bell)"))
        .isEqualTo(Literals.print("object $bell\n" + members + "endobject\n"));
  }

  @Test
  void everyMistakeIsReportedAndNothingChanges() {
    String report =
        shop.program(
            "ann",
            "$bell",
            """
            num fine = 1;
            num n = "one";
            method f return suond; endmethod
            method g return 1 +; endmethod
            str sound;
            """);

    assertThat(report)
        .contains("$bell:2:9: error: 'n' is of type num and cannot hold the str")
        .contains("$bell:3:17: error: no variable named 'suond'", "did you mean 'sound'?")
        .contains("$bell:4:20: error:")
        .endsWith("\"3 errors; $bell is unchanged.\"}");
    assertThat(shop.as("ann", "{vars($bell), methods($bell)}")).isEqualTo("{{}, {}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          num a; str A;                          | already has its variable a
          method f endmethod method F endmethod  | already has its method f
          num name = 1;                          | 'name' is inherited with the type str
          name = 1;                              | 'name' is of type str
          native method f;                       | only a wizard can write
          with role = "wizard";                  | only an import accepts a 'with' clause
          author #0 method f endmethod           | only an import accepts an 'author' clause
          author #0 verb "a" = f;                | only an import accepts an 'author' clause
          parents $vault;                        | is neither yours nor published
          parents $bell;                         | would be its own ancestor
          parents #999;                          | there is no object #999
          obj o = $thnig;                        | did you mean '$thing'?
          """)
  void refuses(String members, String reason) {
    String before = shop.as("ann", "decompile($bell)");

    assertThat(shop.program("ann", "$bell", members)).contains(reason).contains("1 error;");
    assertThat(shop.as("ann", "decompile($bell)")).isEqualTo(before);
  }

  @Test
  void aNumInitialisesAFloat() {
    shop.program("ann", "$bell", "speed = 2; float pitch = 440;");

    assertThat(shop.as("ann", "{getvar($bell, \"speed\"), getvar($bell, \"pitch\")}"))
        .isEqualTo("{2.0, 440.0}");
  }

  @Test
  void aNewValueKeepsTheDeclaration() {
    shop.program("ann", "$bell", "// Counted.\npublic num rings = 1;");
    shop.program("ann", "$bell", "rings = 2;");

    assertThat(shop.as("ann", "list_members($bell)"))
        .contains("// Counted.\\n  public num rings = 2;");
  }

  @Test
  void aVerbReplacesOneOfItsNamesAndAPrepositionGoesFirst() {
    shop.program("ann", "$bell", "verb \"put\" = a; verb \"get\" = b;");
    shop.program("ann", "$bell", "verb \"put\" : \"in\" = c; verb \"get\" = d;");

    assertThat(shop.as("ann", "verbs($bell)"))
        .isEqualTo("{{\"put\", \"in\", \"c\"}, {\"put\", \"\", \"a\"}, {\"get\", \"\", \"d\"}}");
  }

  @Test
  void aWizardWhoSavesAListingSignsOnlyWhatSheChanged() {
    shop.program("ann", "$bell", "method f return 1; endmethod\nmethod g return 2; endmethod");

    shop.play("wiz", "program_object($bell, strsub(list_members($bell), \"2\", \"3\"))");

    String authors =
        "{method_info($bell, \"f\")[\"author\"], method_info($bell, \"g\")[\"author\"]}";
    assertThat(shop.wizard(authors + " == {$ann, $wiz}")).isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          program_object($vault, "")              | raised E_PERM
          program_object($thing, "")              | raised E_PERM
          compile($vault, "f", "")                | raised E_PERM
          compile("object $vault endobject")      | raised E_PERM
          compile("object #999 endobject")        | raised E_OBJNF
          compile("object $new endobject")        | 1
          compile($bell, "if", "")                | raised E_METHODNF
          compile($bell, "f")                     | raised E_RANGE
          decompile($vault)                       | raised E_PERM
          objsize($vault)                         | raised E_PERM
          objsize($thing) > 0                     | 1
          {system_name($bell), system_name(#999)} | {"$bell", ""}
          {eval("this") == $ann, eval("sleep(5); 7")} | {1, 7}
          eval(repeat(" ", 300000))               | raised E_TICKS
          program_object($bell, repeat(" ", 300000)) | raised E_TICKS
          """)
  void checksAuthorityAndCharges(String code, String result) {
    assertThat(shop.as("ann", code)).isEqualTo(result);
  }

  @ParameterizedTest
  @ValueSource(strings = {"compile", "eval_mistakes", "declared_members", "from_literal"})
  void evenTheShortestTextCostsAParse(String builtin) {
    String loop = "for i in [1..10000] try %s(\"\"); catch (any) endtry endfor";

    assertThat(shop.as("ann", loop.formatted(builtin))).isEqualTo("raised E_TICKS");
  }

  @Test
  void onlyAProgrammerWritesCode() {
    shop.program("wiz", "$user", "method write return compile(this, \"f\", \"\"); endmethod");
    shop.play("wiz", "set_role($ann, \"builder\")");

    assertThat(shop.as("ann", "1")).isEqualTo("raised E_PERM");
    assertThat(shop.wizard("$ann.write()")).isEqualTo("raised E_PERM");
  }

  @Test
  void aBodyCannotCloseItsMethodAndOpenAnother() {
    String body = "endmethod privileged method g return 1;";

    assertThat(shop.as("ann", "compile($bell, \"f\", \"" + body + "\") > 0")).isEqualTo("1");
    assertThat(shop.as("ann", "methods($bell)")).isEqualTo("{}");
    assertThat(shop.shown.get(0)).contains(".f:1:1: error:");
  }

  @Test
  void compilingAnObjectAgainKeepsItsValues() {
    shop.program("ann", "$bell", "num rings = 5; num old = 1; verb \"a\" = f; method f endmethod");

    shop.play("ann", "compile(\"object $bell num rings = 0; method g endmethod endobject\")");

    assertThat(
            shop.as("ann", "{getvar($bell, \"rings\"), vars($bell), methods($bell), verbs($bell)}"))
        .isEqualTo("{5, {\"rings\", \"old\"}, {\"g\"}, {}}");
  }

  @Test
  void codeCountsAgainstTheQuota() {
    shop.play("wiz", "set_quota($ann, \"bytes\", 1000)");

    assertThat(shop.program("ann", "$bell", "// " + "x".repeat(2000) + "\nmethod f endmethod"))
        .contains("may have at most 1000 bytes");
    assertThat(shop.as("ann", "methods($bell)")).isEqualTo("{}");
  }

  @Test
  void namesCannotMultiplyAValuePastItsLimit() {
    shop.play("wiz", "setvar(#0, \"big\", repeat(\"x\", 1000000))");

    assertThat(shop.program("ann", "$bell", "list l = {$big, $big, $big, $big, $big};"))
        .contains("too big");
  }
}
