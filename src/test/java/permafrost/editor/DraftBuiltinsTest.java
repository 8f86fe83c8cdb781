package permafrost.editor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.source.Workshop;
import permafrost.value.Literals;

class DraftBuiltinsTest {
  private final Workshop workshop = Workshop.withPlayers();

  @BeforeEach
  void makeAVault() {
    workshop.load(
        """
        // Secret plans.
        object $vault
          num opal_code;
          // Secret note.
          public num opened;
          // Opens it.
          method open(secret_word) endmethod
        endobject
        """);
  }

  /** Asks about the "^" in one line of a draft of Ann's own. */
  private String ask(String function, String draft) {
    String text = Literals.print("\n" + draft.replace("^", ""));
    long column = draft.codePointCount(0, draft.indexOf('^')) + 1L;
    return workshop.as("ann", "%s($ann, %s, 2, %d)".formatted(function, text, column));
  }

  @Test
  void aDraftsOwnMembersAreKnownAndAreNotSaved() {
    String before = workshop.as("ann", "{decompile($ann), history($ann)}");

    assertThat(
            ask(
                "draft_definitions",
                "/* Rings 😀 */ method ring(n) \"😀\" + this.r^ing(1); endmethod"))
        .isEqualTo(
            "{[\"kind\" => \"method\", \"name\" => \"ring\", \"heading\" => \"method ring(n)\","
                + " \"doc\" => \"Rings 😀\", \"object\" => %s, \"line\" => 2, \"column\" => 22]}",
            workshop.world.named("ann"));
    assertThat(ask("draft_completions", "method ring this.r^")).contains("\"ring\"", "\"run\"");

    assertThat(workshop.as("ann", "{decompile($ann), history($ann)}")).isEqualTo(before);
  }

  @Test
  void ofAnObjectThatSheMayNotReadSheGetsOnlyWhatIsOpenToAll() {
    assertThat(ask("draft_completions", "method f $vault.op^"))
        .contains("\"method open\"", "Opens it.", "public num opened")
        .doesNotContain("opal", "ecret");
    assertThat(ask("draft_completions", "method f(x) x.op^")).isEqualTo("{}");
    assertThat(ask("draft_definitions", "method f $va^ult; endmethod"))
        .contains("object $vault")
        .doesNotContain("ecret");
    assertThat(ask("draft_definitions", "method f $vault.opal^_code = 1; endmethod"))
        .isEqualTo("{}");
  }

  @Test
  void aDraftIsAnsweredAtEveryStageOfBeingTyped() {
    String whole =
        "parents $user; num n = 1; verb \"v\" = f; /* 雪 */ method f(a, b = {1}) var c = a[$];"
            + " for k, v in (b) $vault.opened += pass(k) to $user; endfor"
            + " try return $\"😀{this.(\"f\")(@args)}\"; catch e (any) state s; endtry endmethod"
            + " state s begin: #1@west.f(); goto begin; endstate";
    for (int typed = 0; typed <= whole.codePointCount(0, whole.length()); typed++) {
      String draft = whole.substring(0, whole.offsetByCodePoints(0, typed)) + "^";
      assertThat(ask("draft_completions", draft)).as(draft).startsWith("{");
      assertThat(ask("draft_definitions", draft)).as(draft).startsWith("{");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          draft_completions($vault, "", 1, 1)                 | raised E_PERM
          draft_diagnostics($user, "")                        | raised E_PERM
          draft_completions($ann, "", 2, 1)                   | raised E_RANGE
          draft_definitions($ann, "", 1, 0)                   | raised E_RANGE
          draft_definitions($ann, "num n", 1, 999)[1]["name"] | "n"
          draft_completions($user, "method f this.ru", 1, 17)[1]["name"] | "run"
          """)
  void rightsAndPositionsAreChecked(String call, String result) {
    assertThat(workshop.as("ann", call)).isEqualTo(result);
  }
}
