package permafrost.source.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.source.Workshop;
import permafrost.store.Store;

class HistoryTest {
  private final Workshop shop = Workshop.withPlayers();

  @BeforeEach
  void makeBell() {
    shop.load("object $bell with owner = $ann; str name = \"bell\"; endobject");
    shop.program("ann", "$bell", "method f\n  var n = 1;\n  return n;\nendmethod");
  }

  private static String latest(String member) {
    return "history($bell, \"" + member + "\")[1][\"change\"]";
  }

  private static String author(String method) {
    return "system_name(method_info($bell, \"" + method + "\")[\"author\"])";
  }

  /** Runs a statement so many times, in slices that stay within their budget. */
  private String churn(String player, int times, String statement) {
    return shop.as(
        player,
        "for i in [1..%d] %s if (i %% 20 == 0) sleep(0); endif endfor".formatted(times, statement));
  }

  private void pass(Duration time) {
    shop.clock.advanceTo(shop.clock.getAsLong() + time.toMillis(), shop.machine.scheduler());
  }

  @Test
  void aChangeIsListedShownAndReverted() {
    shop.program("wiz", "$bell", "method f\n  var n = 2;\n  return n;\nendmethod");

    assertThat(shop.as("ann", "history($bell)[1]"))
        .matches(
            "\\[\"change\" => \\d+, \"time\" => 1700000000, \"editor\" => #2, \"kind\" => \"method\","
                + " \"member\" => \"f\", \"action\" => \"changed\"]");
    assertThat(shop.as("ann", "history_diff($bell, " + latest("f") + ")"))
        .isEqualTo(
            "{\"  method f\", \"-   var n = 1;\", \"+   var n = 2;\", \"    return n;\", \"  endmethod\"}");

    shop.play("ann", "revert($bell, " + latest("f") + ")");
    assertThat(shop.as("ann", "{$bell.f, lengthof(history($bell))}")).isEqualTo("{1, 3}");
  }

  @Test
  void removalsAdditionsAndVerbsRevert() {
    shop.play("ann", "rm_method($bell, \"f\"); add_verb($bell, \"ring\", \"\", \"f\");");

    shop.play("ann", "revert($bell, " + latest("f") + "); revert($bell, " + latest("ring") + ");");

    assertThat(shop.as("ann", "{$bell.f, verbs($bell)}")).isEqualTo("{1, {}}");
  }

  @Test
  void anUndoneSliceLeavesNoHistory() {
    shop.as("ann", "compile($bell, \"f\", \"\"); destroy($bell); 1 / 0;");

    assertThat(shop.as("ann", "{lengthof(history($bell)), destroyed()}")).isEqualTo("{1, {}}");
  }

  @Test
  void strangersSeeAndChangeNothing() {
    String change = shop.as("ann", latest("f"));

    assertThat(shop.as("bob", "history($bell)")).isEqualTo("raised E_PERM");
    assertThat(shop.as("bob", "history_diff($bell, " + change + ")")).isEqualTo("raised E_PERM");
    assertThat(shop.as("bob", "history_diff($bob, " + change + ")")).isEqualTo("raised E_RANGE");
    assertThat(shop.as("bob", "revert($bell, " + change + ")")).isEqualTo("raised E_PERM");

    shop.play("ann", "destroy($bell)");
    assertThat(shop.as("bob", "destroyed()")).isEqualTo("{}");
    assertThat(shop.as("bob", "undestroy($bell)")).isEqualTo("raised E_PERM");
  }

  @Test
  void revertingNeverMakesCodeAWizards() {
    shop.program("wiz", "$bell", "method f return 2; endmethod");

    shop.play("wiz", "revert($bell, " + latest("f") + ")");
    assertThat(shop.wizard(author("f"))).isEqualTo("\"$ann\"");

    shop.play("ann", "revert($bell, " + latest("f") + ")");
    assertThat(shop.wizard("{$bell.f, " + author("f") + "}")).isEqualTo("{2, \"$ann\"}");
  }

  @Test
  void aWizardsPrivilegedMethodComesBackWithTheRightsOfWhoeverRevertsIt() {
    shop.program("wiz", "$bell", "privileged method p return authority(); endmethod");
    shop.play("wiz", "rm_method($bell, \"p\")");

    shop.play("ann", "revert($bell, " + latest("p") + ")");

    assertThat(shop.wizard("$bell.p() == $ann")).isEqualTo("1");
  }

  @Test
  void churnPushesOutNeitherATraceNorAVictimsCode() {
    shop.program("wiz", "$bell", "method f return \"vandalised\"; endmethod");

    assertThat(churn("wiz", 1200, "compile($bell, \"f\", $\"return {i};\");")).isEqualTo("0");

    assertThat(shop.wizard("lengthof(history($bell))")).isEqualTo("1002");
    shop.play("ann", "revert($bell, history($bell)[1001][\"change\"])");
    assertThat(shop.as("ann", "$bell.f")).isEqualTo("1");
  }

  @Test
  void aProgrammerWhoWouldFlushTodaysTracesIsRefusedUntilTomorrow() {
    shop.play("ann", "rm_method($bell, \"f\")");
    String flush = "compile($bell, $\"m{i}\", \"\"); rm_method($bell, $\"m{i}\");";

    assertThat(churn("ann", 1200, flush)).isEqualTo("raised E_QUOTA");
    assertThat(shop.as("ann", "history($bell, \"f\")[1][\"action\"]")).isEqualTo("\"removed\"");

    pass(Duration.ofHours(25));
    assertThat(churn("ann", 40, flush)).isEqualTo("0");
  }

  @Test
  void historyIsBoundedInBytes() {
    churn(
        "ann", 19, "compile($bell, \"f\", $\"return {i}; //\" + repeat(\"x\", 100000)); sleep(0);");

    assertThat(shop.as("ann", "lengthof(history($bell))")).isEqualTo("11");
  }

  @Test
  void aDestroyedObjectComesBackAfterARestart(@TempDir Path data) {
    String source;
    try (Store store = Store.open(data)) {
      Workshop first = new Workshop(store.world());
      first.load(
          """
          object $wiz with owner = $wiz; with role = "wizard";
            method run return eval(args[1]); endmethod
          endobject
          // A bell.
          object $bell
            parents $wiz; with published = 1; with location = $wiz; with state = "ringing";
            // What it is called.
            public str name = "bell";
            verb "ring" = f;
            author #77 protected method f endmethod
            state ringing endstate
          endobject
          """);
      store.saveFirstWorld();
      first.play("wiz", "var l = 1; for i in [1..100] l = {l}; endfor setvar($bell, \"deep\", l);");
      source = first.wizard("decompile($bell)");
      first.play("wiz", "destroy($bell)");
    }

    Workshop second = new Workshop(Store.read(data));

    assertThat(second.wizard("destroyed()"))
        .isEqualTo(
            "{[\"object\" => #2, \"name\" => \"bell\", \"owner\" => #0, \"destroyer\" => #1,"
                + " \"time\" => 1700000000, \"location\" => #1]}");
    assertThat(second.wizard("decompile(undestroy($bell))")).isEqualTo(source);
    assertThat(
            second.wizard(
                "{method_info($bell, \"f\")[\"author\"], is_published($bell), current_state($bell)}"))
        .isEqualTo("{#77, 1, \"ringing\"}");
    assertThat(second.wizard("{destroyed(), lengthof(history($bell))}")).isEqualTo("{{}, 3}");
    assertThat(second.wizard("undestroy($bell)")).isEqualTo("raised E_OBJNF");
  }

  @Test
  void whatAWizardDestroyedOnlyAWizardBringsBack() {
    shop.play("wiz", "destroy($bell)");

    assertThat(shop.as("ann", "undestroy($bell)")).isEqualTo("raised E_PERM");
    assertThat(shop.wizard("owner(undestroy($bell)) == $ann")).isEqualTo("1");
  }

  @Test
  void destroyingClonesPushesOutNothingElse() {
    shop.play("wiz", "destroy($bell)");

    churn("wiz", 1200, "var o = create($user); sleep(0); destroy(o);");

    assertThat(shop.world.table("destroyed").rows()).hasSize(HistoryTable.MAX_ENTRIES + 1);
    assertThat(shop.wizard("undestroy($bell).f")).isEqualTo("1");
  }

  @Test
  void aCloneThatNobodySawLeavesNothing() {
    shop.play("ann", "for i in [1..100] destroy(create($user)); endfor");

    assertThat(shop.world.table("destroyed").rows()).isEmpty();
  }
}
