package permafrost.account;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Values;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The dialogue before a login. Its own commands come first and run no world code on the way to an
 * existing player, so no broken object can keep her out. It never repeats what was typed, since any
 * word may be a password in the wrong place.
 */
public final class LoginScreen {
  /** What lies behind the login screen. */
  public interface Entrance {
    /** The names of the players who are connected, looked up only as they are needed. */
    Stream<String> who();

    /** Lets in a player who has just been made. */
    void enterFirstTime(Dialogue dialogue, Account account);

    void enter(Dialogue dialogue, Account account);
  }

  /** Anyone may ask who is on, so the answer must stay cheap. */
  private static final int MOST_NAMES = 100;

  private static final String INSTRUCTIONS =
      """
      Type "connect NAME PASSWORD" to play, or "create NAME PASSWORD" if you are new.
      Leave the password out to type it unseen. You can also type "who" or "quit".""";

  private static final Pattern HTTP_REQUEST = Pattern.compile("[A-Z]++ /\\S*+ HTTP/\\S++");

  /**
   * A password that may really be the rest of a name and then a password, as in "create Anna Maria
   * secret123": it starts with a capitalised word, or is one word and then a likely password.
   */
  private static final Pattern STARTS_WITH_A_NAME =
      Pattern.compile(
          "\\p{L}++\\s++(?=\\S*[\\d\\p{Punct}])\\S{8,}+\\s*+|\\p{Lu}[\\p{L}'.-]*+\\s++\\S.*");

  private final World world;
  private final Accounts accounts;
  private final Bans bans;
  private final Credentials credentials;
  private final Registration registration;
  private final LoginHooks hooks;
  private final Entrance entrance;

  public LoginScreen(
      World world,
      Accounts accounts,
      Bans bans,
      Credentials credentials,
      Registration registration,
      LoginHooks hooks,
      Entrance entrance) {
    this.world = world;
    this.accounts = accounts;
    this.bans = bans;
    this.credentials = credentials;
    this.registration = registration;
    this.hooks = hooks;
    this.entrance = entrance;
  }

  public void greet(Dialogue dialogue) {
    String refusal = bans.refusal(dialogue.address());
    if (refusal != null) {
      dialogue.close(refusal);
      return;
    }
    dialogue.say(welcome());
    instruct(dialogue);
  }

  /** What a client needs to show a form in place of the greeting. */
  public CoolMap describe() {
    return CoolMap.EMPTY
        .with("welcome", Strings.of(Styles.strip(welcome())))
        .with("registration", registration.policy())
        .with("guests", Values.of(registration.admitsGuests()))
        .with("commands", CoolList.copyOf(hooks.commandNames()));
  }

  private String welcome() {
    Object welcome = world.system().get("welcome");
    return welcome != null && Strings.is(welcome) ? welcome.toString() : "Welcome to Permafrost.";
  }

  private void instruct(Dialogue dialogue) {
    dialogue.say(INSTRUCTIONS);
    if (registration.admitsGuests()) {
      dialogue.say("To look around first, type \"connect guest\".");
    }
    List<String> added = hooks.commandNames();
    if (!added.isEmpty()) {
      dialogue.say("This world also has: " + String.join(", ", added) + ".");
    }
  }

  /** Acts on a line; {@code asTyped} is the same with any control characters still in it. */
  public void handle(Dialogue dialogue, String line, String asTyped) {
    if (HTTP_REQUEST.matcher(line).matches()) {
      // Any web page can make a browser post here, and the lines of its body must not be typed.
      dialogue.close("This port is for telnet, not for a browser.");
      return;
    }
    String[] words = line.strip().split("\\s+", 3);
    String name = words.length > 1 ? words[1] : null;
    String password = words.length > 2 ? passwordIn(line, asTyped) : null;
    switch (Strings.fold(words[0])) {
      case "", "idle", "@abort" -> {}
      case "connect", "conn", "con", "co" -> connect(dialogue, name, password);
      case "create" -> createFromLine(dialogue, name, password);
      case "who", "@who" -> dialogue.say(whoIsConnected());
      case "quit", "@quit" -> dialogue.close("Goodbye.");
      case "help", "look", "?" -> greet(dialogue);
      default -> handleOther(dialogue, words);
    }
  }

  /**
   * A line may be a login with its first word wrong or missing. So the world gets only a word that
   * it has declared, which is no player's name, and too little after it for a name and a password.
   */
  private void handleOther(Dialogue dialogue, String[] words) {
    boolean mayBeLogin = words.length > 2 || accounts.named(words[0]) != null;
    WorldObject handler = mayBeLogin ? null : hooks.handlerOf(words[0]);
    if (handler == null) {
      connect(dialogue, words.length == 1 ? words[0] : null, null);
      return;
    }
    String answer = hooks.runCommand(handler, words[0], words.length == 2 ? words[1] : "");
    dialogue.say(answer.isEmpty() ? "That command has no answer just now." : answer);
  }

  /**
   * All that follows the name. If control characters were dropped from there, it is the line as
   * typed, which has them still and so is refused as a password.
   */
  private static String passwordIn(String line, String asTyped) {
    String nameAndPassword = line.stripLeading().split("\\s+", 2)[1];
    return asTyped.endsWith(nameAndPassword) ? nameAndPassword.split("\\s+", 2)[1] : asTyped;
  }

  private String whoIsConnected() {
    List<String> names = entrance.who().limit(MOST_NAMES + 1).toList();
    if (names.size() > MOST_NAMES) {
      return "Connected: " + String.join(", ", names.subList(0, MOST_NAMES)) + " and more.";
    }
    return names.isEmpty()
        ? "Nobody is connected."
        : "Connected: " + String.join(", ", names) + ".";
  }

  /** Logs in, asking for the password if it is null. */
  public void connect(Dialogue dialogue, @Nullable String name, @Nullable String password) {
    if (name == null) {
      instruct(dialogue);
    } else if (asksToBeGuest(name, password)) {
      createGuest(dialogue);
    } else if (password == null) {
      dialogue.askSecret("Password: ", typed -> connect(dialogue, name, typed));
    } else {
      authenticate(dialogue, name, password, account -> entrance.enter(dialogue, account));
    }
  }

  /** Checks a name, a password and the bans. It passes on the account, or says one line. */
  public void authenticate(
      Dialogue dialogue, String name, String password, Consumer<Account> admitted) {
    String refusal = bans.refusal(dialogue.address());
    if (refusal != null) {
      dialogue.close(refusal);
      return;
    }
    Account account = accounts.named(name);
    credentials.check(
        dialogue,
        account,
        password,
        () -> admit(dialogue, Objects.requireNonNull(account), admitted),
        () -> dialogue.say("That name and password do not match."));
  }

  /** A player who was called Guest before guests were allowed comes in with her password. */
  private boolean asksToBeGuest(String name, @Nullable String password) {
    return Guests.isAskedForBy(name)
        && (accounts.named(name) == null || (password == null && registration.admitsGuests()));
  }

  /** Lets in someone who has proved who she is without a password, unless she is banned. */
  public void admit(Dialogue dialogue, Account account) {
    admit(dialogue, account, admitted -> entrance.enter(dialogue, admitted));
  }

  private void admit(Dialogue dialogue, Account account, Consumer<Account> admitted) {
    String refusal = bans.refusal(account.player());
    if (refusal == null) {
      admitted.accept(account);
    } else {
      dialogue.close(refusal);
    }
  }

  public void createGuest(Dialogue dialogue) {
    registration.createGuest(dialogue);
  }

  /** Makes a player, asking for a password that is null, or a needed invitation that is "". */
  public void create(Dialogue dialogue, String name, @Nullable String password, String invitation) {
    registration.createPlayer(dialogue, name, password, invitation);
  }

  private void createFromLine(Dialogue dialogue, @Nullable String name, @Nullable String password) {
    if (name == null) {
      instruct(dialogue);
    } else if (password != null && STARTS_WITH_A_NAME.matcher(password).matches()) {
      dialogue.say("A name is one word, so all that follows it would be your password.");
      dialogue.ask(
          "Is that what you meant? Type yes or no:",
          answer -> {
            if (Set.of("y", "yes").contains(Strings.fold(answer.strip()))) {
              create(dialogue, name, password, "");
            } else {
              dialogue.say("Nothing was created. Join the words of a name with - or _.");
            }
          });
    } else {
      create(dialogue, name, password, "");
    }
  }
}
