package permafrost.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.source.Mode;
import permafrost.source.Workshop;
import permafrost.vm.Limits;

class CodeSearchTest {
  private static final String FAMILY =
      """
      object $base
        num size;
        method ring endmethod
        method on_base this.ring(); size += 1; endmethod
        state idle begin: state idle; endstate
      endobject
      object $loud parents $base;
        size = 2;
        method ring pass(); endmethod
        method on_loud $loud.ring(); $base.size = 3; var size; return size; endmethod
      endobject
      object $mixin method on_mixin this.ring(); this.gone(); endmethod endobject
      object $both parents $mixin, $base; verb "ring" = ring; endobject
      object $other method ring endmethod method on_other this.ring(); endmethod endobject
      """;

  private final Workshop workshop = Workshop.withPlayers();

  /** The members that a search finds, page after page. */
  private String gather(String player, String function, String arguments) {
    return workshop.as(
        player,
        """
        var page = %1$s(%2$s), members = {};
        while (true)
          for hit in (page["found"]) members = {@members, hit["member"] || "verb"}; endfor
          if (!page["rest"]) return join(members, " "); endif
          sleep(0);
          page = %1$s(%2$s, page["rest"]);
        endwhile
        """
            .formatted(function, arguments));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $base, "ring"  | on_base ring on_mixin verb
          $both, "ring"  | on_base ring on_mixin verb
          $loud, "ring"  | on_base on_loud
          $other, "RING" | on_other
          $loud, "size"  | on_base on_loud
          $base, "idle"  | idle
          $base, "gone"  | on_mixin
          #0, "loud"     | on_loud
          """)
  void aUseIsAMentionThatCanReachTheMember(String member, String users) {
    workshop.merge(Mode.MERGE, FAMILY);
    assertThat(gather("wiz", "find_uses", member)).isEqualTo('"' + users + '"');
  }

  @Test
  void codeThatTheAskerMayNotReadIsNotSearched() {
    workshop.merge(Mode.MERGE, FAMILY);
    assertThat(gather("ann", "find_uses", "$base, \"ring\"")).isEqualTo("\"\"");
    assertThat(gather("ann", "search_code", "\"ring\"")).isEqualTo("\"\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"find_uses|$big, \"f\"", "search_code|\"THIS.F()\""})
  void pagesCoverMoreThanASliceCouldPayForAndFindEachLineOnce(String search) {
    StringBuilder text = new StringBuilder("object $big method f endmethod\n");
    StringBuilder expected = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      String comment = "// " + "padding ".repeat(i == 7 ? 5000 : 200) + "\n";
      text.append(comment).append("method m").append(i).append(" this.f(); endmethod\n");
      expected.append(" m").append(i);
    }
    workshop.load(text + "endobject");
    workshop.machine.vm().setLimits(Limits.STANDARD.withTicks(400_000));

    String[] call = search.split("\\|", -1);
    assertThat(gather("wiz", call[0], call[1])).isEqualTo('"' + expected.substring(1) + '"');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          search_code("")                  | E_RANGE
          search_code("a", {0, -1, 5})     | E_ARGTYPE
          search_code("a", "here")         | E_ARGTYPE
          find_uses(#0, "two words")       | E_RANGE
          find_uses(#999, "f")             | E_OBJNF
          """)
  void badArgumentsAreRefused(String call, String error) {
    assertThat(workshop.wizard(call)).isEqualTo("raised " + error);
  }
}
