package permafrost.account;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Values;
import permafrost.vm.Vm;
import permafrost.world.Role;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** How someone at the login screen becomes a new player or a guest. */
public final class Registration {
  private static final Logger LOG = LoggerFactory.getLogger(Registration.class);
  private static final String NOT_INVITED = "There is no such invitation, or it has been used.";

  private final World world;
  private final Accounts accounts;
  private final Invitations invitations;
  private final Guests guests;
  private final Throttles throttles;
  private final Credentials credentials;
  private final LoginHooks hooks;
  private final LoginScreen.Entrance entrance;
  private final Role role;

  /** Someone who wants to create a player. Her invitation is "" if none was needed. */
  private record Applicant(Dialogue dialogue, String name, String invitation) {}

  /** New players get this role. The machine's services must include the parts of its accounts. */
  public Registration(
      Vm vm,
      Throttles throttles,
      Credentials credentials,
      LoginHooks hooks,
      LoginScreen.Entrance entrance,
      Role role) {
    this.world = vm.world();
    this.accounts = vm.service(Accounts.class);
    this.invitations = vm.service(Invitations.class);
    this.guests = vm.service(Guests.class);
    this.throttles = throttles;
    this.credentials = credentials;
    this.hooks = hooks;
    this.entrance = entrance;
    this.role = role;
  }

  boolean admitsGuests() {
    return guests.areAllowed();
  }

  void createGuest(Dialogue dialogue) {
    if (refuses(dialogue, guests.obstacleTo(dialogue.address()))) {
      return;
    }
    if (throttles.tryGuest(dialogue.address())) {
      admit(dialogue, () -> guests.create(dialogue.address()), Map.of());
    } else {
      dialogue.say("Too many guests have come from your address this hour. Try again later.");
    }
  }

  /** Who may create a player: "open" for anyone, "invite" or "closed". */
  String policy() {
    if (isClosed()) {
      return "closed";
    }
    return needsInvitation() ? "invite" : "open";
  }

  /** Asks for the password if it is null, and for an invitation if one is needed and it is "". */
  void createPlayer(Dialogue dialogue, String name, @Nullable String password, String invitation) {
    if (refuses(dialogue, obstacleTo(name))) {
      return;
    }
    if (!needsInvitation()) {
      register(new Applicant(dialogue, name, ""), password);
    } else if (invitation.isEmpty()) {
      dialogue.askSecret(
          "Invitation: ", code -> checkInvitation(new Applicant(dialogue, name, code), password));
    } else {
      checkInvitation(new Applicant(dialogue, name, invitation), password);
    }
  }

  /** A wizard may choose a code that can be guessed, so guesses are slowed as for a password. */
  private void checkInvitation(Applicant applicant, @Nullable String password) {
    Dialogue dialogue = applicant.dialogue;
    dialogue.await(
        throttles.delayFor(dialogue.address()),
        () -> applicant.invitation,
        code -> {
          if (invitations.includes(code)) {
            register(applicant, password);
          } else {
            throttles.guessedWrong(dialogue.address());
            dialogue.say(NOT_INVITED);
          }
        });
  }

  private void register(Applicant applicant, @Nullable String password) {
    Dialogue dialogue = applicant.dialogue;
    if (password == null) {
      credentials.askNew(dialogue, typed -> register(applicant, typed));
    } else if (!refuses(dialogue, Passwords.problem(password))) {
      interview(applicant, password);
    }
  }

  private void interview(Applicant applicant, String password) {
    Dialogue dialogue = applicant.dialogue;
    if (!throttles.tryNewPlayer(dialogue.address())) {
      dialogue.say("Too many new players have come from your address this hour. Try again later.");
      return;
    }
    Consumer<Map<WorldObject, CoolMap>> afterQuestions =
        answers -> credentials.hash(dialogue, password, hash -> finish(applicant, hash, answers));
    new Interview(dialogue, hooks, applicant.name, password, afterQuestions).proceed();
  }

  /** Checks all again, since someone may have taken the name or used the invitation meanwhile. */
  private void finish(Applicant applicant, String hash, Map<WorldObject, CoolMap> answers) {
    if (refuses(applicant.dialogue, obstacleTo(applicant.name))) {
      return;
    }
    if (needsInvitation() && !invitations.includes(applicant.invitation)) {
      applicant.dialogue.say(NOT_INVITED);
      return;
    }
    Supplier<Account> creation =
        () -> {
          invitations.remove(applicant.invitation);
          return accounts.create(applicant.name, hash, role);
        };
    admit(applicant.dialogue, creation, answers);
  }

  private void admit(
      Dialogue dialogue, Supplier<Account> creation, Map<WorldObject, CoolMap> answers) {
    Account account;
    try {
      account = world.transaction().makeAsOne(creation);
      world.transaction().commit();
    } catch (CoolError e) {
      LOG.error("Cannot make a new player: {}", e.getMessage());
      dialogue.say("This world cannot make new players just now.");
      return;
    }
    List<String> greetings = hooks.introduce(account.player(), answers);
    entrance.enterFirstTime(dialogue, account);
    greetings.forEach(dialogue::say);
  }

  private @Nullable String obstacleTo(String name) {
    if (isClosed()) {
      return "Registration is closed: this world is not taking new players.";
    }
    boolean isReserved = guests.isReservedName(name) || hooks.handlerOf(name) != null;
    return isReserved ? "That name is reserved." : accounts.problemWith(name);
  }

  private boolean isClosed() {
    Object open = world.system().get("registration_open");
    return open != null && !Values.isTrue(open);
  }

  private boolean needsInvitation() {
    Object needed = world.system().get("invitation_needed");
    return needed != null && Values.isTrue(needed);
  }

  private static boolean refuses(Dialogue dialogue, @Nullable String problem) {
    if (problem != null) {
      dialogue.say(problem);
    }
    return problem != null;
  }
}
