package permafrost.task;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/**
 * Holds each payer to an {@link Allowance} of output and of journal.
 *
 * <p>The <i>driver</i> of a slice is the player whose command or background work it is. If she
 * overspends, the slice is kept and her next one of that kind waits. If the payer is someone else,
 * waiting would punish the wrong person. So once that payer is deep in debt, her code may spend
 * only a little, at the driver's cost, and nobody can break her things by making them flood.
 */
public final class Pacing {
  /** In characters times hearers. Fifty lines a second to a room of 300 take less than half. */
  public static final long STANDARD_OUTPUT_RATE = 2_000_000;

  /** In bytes as quotas count them. */
  public static final long STANDARD_JOURNAL_RATE = 1 << 20;

  private static final Duration OUTPUT_BURST = Duration.ofSeconds(2);

  /** At the standard rate, this fills the standard quota twice. */
  private static final Duration JOURNAL_BURST = Duration.ofSeconds(32);

  /** In characters or bytes a slice. Paying for this much delays nobody noticeably. */
  private static final int LITTLE = 16 << 10;

  private static final long WAIT_WORTH_A_NOTICE = 1000;
  private static final long MILLIS_BETWEEN_NOTICES = 60_000;

  private final Transaction transaction;
  private final SteadyClock clock;
  private final Terminal terminal;
  private final Allowance output;
  private final Allowance journal;
  private final Set<WorldObject> toldLately = new HashSet<>();
  private long nextNotices;

  // About the outermost slice that is running.
  private @Nullable Job job;
  private long driversOutput;
  private long paidForOthers;
  private @Nullable Allowance overspent;

  Pacing(Transaction transaction, SteadyClock clock, Terminal terminal) {
    this.transaction = transaction;
    this.clock = clock;
    this.terminal = terminal;
    output = new Allowance(transaction, OUTPUT_BURST);
    journal = new Allowance(transaction, JOURNAL_BURST);
  }

  /** Sets what a payer may spend of each in a second. With 0, she may spend any amount. */
  public void setRates(long outputRate, long journalRate) {
    output.setRate(outputRate);
    journal.setRate(journalRate);
    transaction.bills().setJournalMeter(journal.hasLimit() ? this::chargeJournal : null);
  }

  /** The time until which this payer's background work must wait, which is past for most. */
  long backgroundHeldUntil(WorldObject payer) {
    return payer.isWizard() ? Long.MIN_VALUE : heldUntil(payer, /* isBackground= */ true);
  }

  /** Whether this player has overspent, so that her next command would have to wait. */
  public boolean holdsCommandsOf(WorldObject player) {
    return !player.isWizard() && heldUntil(player, /* isBackground= */ false) > clock.now();
  }

  void sliceBegins(Job outermost) {
    job = outermost;
  }

  /** Charges for text that the running code sends. Raises E_QUOTA if its payer may send no more. */
  void chargeOutput(@Nullable WorldObject payer, WorldObject hearer, long characters) {
    if (payer == null || job == null || !output.hasLimit()) {
      return;
    }
    if (payer.equals(job.driver)) {
      driversOutput += characters; // She is never refused, so the whole is charged at the end.
      return;
    }
    // What others set off for her ears alone costs her nothing, so that she can always hear them.
    if (!payer.equals(hearer) && !charge(output, payer, characters, job)) {
      throw new CoolError(E_QUOTA, "the code of " + payer + " has sent too much text lately");
    }
  }

  private @Nullable CoolError chargeJournal(WorldObject payer, long bytes) {
    return job == null || charge(journal, payer, bytes, job)
        ? null
        : new CoolError(E_QUOTA, "the code of " + payer + " has stored too much lately");
  }

  /** Says whether the payer's code may spend so much. */
  private boolean charge(Allowance allowance, WorldObject payer, long amount, Job running) {
    WorldObject charged = payer;
    if (!payer.equals(running.driver) && allowance.isDeepInDebt(payer, now())) {
      if (paidForOthers + amount > LITTLE) {
        return false;
      }
      paidForOthers += amount;
      charged = running.driver;
    }
    if (!charged.isWizard() && allowance.spend(charged, amount, running, now())) {
      overspent = allowance;
    }
    return true;
  }

  /** The outermost slice has been undone, so its text is never sent. */
  void sliceFailed() {
    driversOutput = 0;
  }

  /** Holds back and tells the driver of the outermost slice, if it has put her in debt. */
  void sliceEnded() {
    if (job != null && driversOutput > 0) {
      charge(output, job.driver, driversOutput, job);
    }
    if (job != null && overspent != null) {
      holdBack(job);
    }
    job = null;
    driversOutput = 0;
    paidForOthers = 0;
    overspent = null;
  }

  private void holdBack(Job ended) {
    long until = heldUntil(ended.driver, ended.isBackground);
    if (!ended.isBackground && until > now()) {
      terminal.holdInput(ended.driver, until);
    }
    if (now() >= nextNotices) {
      nextNotices = now() + MILLIS_BETWEEN_NOTICES;
      toldLately.clear();
    }
    if (until >= now() + WAIT_WORTH_A_NOTICE && toldLately.add(ended.driver)) {
      String work = ended.isBackground ? "tasks" : "commands";
      String excess = output.equals(overspent) ? "text for others to read" : "to store";
      String notice =
          "[Your %s are being slowed, as they make so much %s.]".formatted(work, excess);
      transaction.onCommit(() -> terminal.write(ended.driver, notice, true));
    }
  }

  private long heldUntil(WorldObject payer, boolean isBackground) {
    return Math.max(output.heldUntil(payer, isBackground), journal.heldUntil(payer, isBackground));
  }

  /** The clock was read when the input arrived, or as the background work was chosen. */
  private long now() {
    return clock.latest();
  }
}
