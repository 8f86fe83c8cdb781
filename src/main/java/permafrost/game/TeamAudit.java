package permafrost.game;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.task.PeriodCounts;
import permafrost.world.Teams;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Writes to the audit log what each person does to a team and its code. The log is bounded, so
 * nobody may fill it and push out what others did; history still has each change.
 */
final class TeamAudit implements Teams.Auditor {
  private static final int LINES_PER_HOUR = 100;
  private static final Logger AUDIT = LoggerFactory.getLogger(ServerBuiltins.AUDIT_LOG);

  private final World world;
  private final Accounts accounts;
  private final PeriodCounts linesThisHour;

  TeamAudit(World world, Accounts accounts, LongSupplier clock) {
    this.world = world;
    this.accounts = accounts;
    this.linesThisHour = new PeriodCounts(Duration.ofHours(1), clock);
  }

  @Override
  public void record(WorldObject person, String deed) {
    Account account = accounts.of(person);
    if (account != null) {
      world
          .transaction()
          .afterSync((long) Character.BYTES * deed.length(), () -> write(account, deed));
    }
  }

  private void write(Account account, String deed) {
    long lines = linesThisHour.add(account.player());
    if (lines <= LINES_PER_HOUR || account.player().isWizard()) {
      AUDIT.info("{}: {}", account, deed);
    } else if (lines == LINES_PER_HOUR + 1) {
      AUDIT.info("{}: did more for teams this hour than is logged; see @history", account);
    }
  }
}
