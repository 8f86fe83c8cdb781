package permafrost.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import permafrost.source.Workshop;
import permafrost.world.ChangeSet;

/** Background slices that show nothing share a commit, and are transactions all the same. */
class SharedCommitsTest {
  private final Workshop shop = Workshop.withPlayers();
  private final Scheduler scheduler = shop.machine.scheduler();

  /** For each commit, the log that it stored, and what had been shown before it. */
  private final List<String> commits = new ArrayList<>();

  @BeforeEach
  void defineToy() {
    shop.load(
        """
        object $toy
          public list log = {0};
          method later(str what)
            at (time() + 1)
              log[1] += 1;
              log = {@log, what};
              what == "shows" && echo(what);
              what == "sleeps" && sleep(60);
              return 1 / (what != "fails");
            endat
          endmethod
        endobject
        """);
  }

  private void runTogether(String... deeds) {
    for (String deed : deeds) {
      shop.play("wiz", "$toy.later(\"" + deed + "\")");
    }
    shop.world.transaction().setJournal(this::record);
    shop.clock.skipTo(shop.clock.getAsLong() + 1000);
    scheduler.slices().together(this::runAllDue);
  }

  private boolean runAllDue() {
    while (scheduler.runBackground()) {}
    return false;
  }

  private void record(ChangeSet changes) {
    for (ChangeSet.ObjectChange change : changes.objects()) {
      commits.add(change.after().value(0) + " after " + shop.shown.contains("shows"));
    }
  }

  @Test
  void quietSlicesMakeOneCommit() {
    runTogether("a", "b", "sleeps");
    assertThat(commits).containsExactly("{3, \"a\", \"b\", \"sleeps\"} after false");
    assertThat(shop.world.table("tasks").rows()).hasSize(1);
  }

  @Test
  void aSliceThatFailsIsUndoneAlone() {
    runTogether("a", "fails", "b");
    assertThat(commits).last().isEqualTo("{2, \"a\", \"b\"} after false");
    assertThat(shop.world.table("tasks").rows()).isEmpty();
  }

  @Test
  void allBeforeAnOutputIsCommittedFirst() {
    runTogether("a", "shows", "b");
    assertThat(commits)
        .containsExactly(
            "{2, \"a\", \"shows\"} after false", "{3, \"a\", \"shows\", \"b\"} after true");
  }
}
