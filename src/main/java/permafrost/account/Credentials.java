package permafrost.account;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.world.World;

/** Asking for, checking and changing passwords: the only code that ever holds one. */
public final class Credentials {
  private static final Logger LOG = LoggerFactory.getLogger(Credentials.class);

  private final World world;
  private final Accounts accounts;
  private final Throttles throttles;
  private final Passwords.Cost cost;

  public Credentials(World world, Accounts accounts, Throttles throttles, Passwords.Cost cost) {
    this.world = world;
    this.accounts = accounts;
    this.throttles = throttles;
    this.cost = cost;
  }

  /** Lets a player change her own password, if she knows the present one. */
  public void change(Dialogue dialogue, Account account, Runnable afterwards) {
    dialogue.askSecret(
        "Old password: ",
        old ->
            askNew(
                dialogue,
                password ->
                    check(
                        dialogue,
                        account,
                        old,
                        () -> set(dialogue, account, password, afterwards),
                        () -> dialogue.say("The old password is wrong. Nothing is changed."))));
  }

  /** Lets whoever answers give an account a new password. */
  public void reset(Dialogue dialogue, Account account, Runnable afterwards) {
    askNew(dialogue, password -> set(dialogue, account, password, afterwards));
  }

  /** Asks twice for a new password, and passes it on if it will do. */
  void askNew(Dialogue dialogue, Consumer<String> then) {
    // Both questions come before any refusal, or an answer typed ahead would run as a command.
    dialogue.askSecret(
        "New password: ",
        first ->
            dialogue.askSecret(
                "New password again: ",
                second -> {
                  String problem =
                      first.equals(second) ? Passwords.problem(first) : "The passwords differ.";
                  if (problem == null) {
                    then.accept(first);
                  } else {
                    dialogue.say(problem + " Nothing is changed.");
                  }
                }));
  }

  void hash(Dialogue dialogue, String password, Consumer<String> then) {
    dialogue.await(Duration.ZERO, () -> Passwords.hash(password, cost), then);
  }

  /** Checks a password, after whatever delay its address has earned. */
  void check(
      Dialogue dialogue,
      @Nullable Account account,
      String password,
      Runnable right,
      Runnable wrong) {
    String flaw = Passwords.flaw(password);
    if (flaw != null) {
      dialogue.say(flaw + " If yours no longer works, ask a wizard for a new one.");
      return;
    }
    dialogue.await(
        throttles.delayFor(dialogue.address()),
        () -> account != null && Passwords.matches(password, account.passwordHash()),
        matches -> {
          // The account may have been removed, or its password reset, during the check.
          if (matches && account != null && account.equals(accounts.of(account.player()))) {
            strengthen(dialogue, account, password, right);
            return;
          }
          throttles.guessedWrong(dialogue.address());
          LOG.info(
              "Wrong password for {} from {}",
              account == null ? "an unknown name" : account,
              dialogue.address().getHostAddress());
          wrong.run();
        });
  }

  private void strengthen(Dialogue dialogue, Account account, String password, Runnable then) {
    if (!Passwords.isWeakerThan(cost, account.passwordHash())) {
      then.run();
      return;
    }
    hash(
        dialogue,
        password,
        hash -> {
          if (account.equals(accounts.of(account.player()))) {
            world.transaction().atomically(() -> accounts.rehash(account, hash));
          }
          then.run();
        });
  }

  private void set(Dialogue dialogue, Account account, String password, Runnable afterwards) {
    hash(
        dialogue,
        password,
        hash -> {
          if (accounts.of(account.player()) == null) {
            dialogue.say("That account has been removed.");
            return;
          }
          world.transaction().atomically(() -> accounts.setPassword(account, hash));
          LOG.info("Changed the password of {}", account);
          dialogue.say("Password changed.");
          afterwards.run();
        });
  }
}
