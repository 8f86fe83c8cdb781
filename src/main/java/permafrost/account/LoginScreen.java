package permafrost.account;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.world.World;

/**
 * The dialogue before a login. It runs no world code, so no broken object can keep anyone out, and
 * it never repeats what was typed, since any word may be a password in the wrong place.
 */
public final class LoginScreen {
  /** What lies behind the login screen. */
  public interface Game {
    /** The names of the players who are connected, looked up only as they are needed. */
    Stream<String> who();

    /** Makes a player and her account, and lets her in. */
    void create(Terminal terminal, String name, String passwordHash);

    void enter(Terminal terminal, Account account);
  }

  /** Anyone may ask who is on, so the answer must stay cheap. */
  private static final int MOST_NAMES = 100;

  private static final String INSTRUCTIONS =
      """
      Type "connect NAME PASSWORD" to play, or "create NAME PASSWORD" if you are new.
      Leave the password out to type it unseen. You can also type "who" or "quit".""";

  private static final Pattern HTTP_REQUEST = Pattern.compile("[A-Z]++ /\\S*+ HTTP/\\S++");

  private final World world;
  private final Accounts accounts;
  private final Bans bans;
  private final Throttles throttles;
  private final Credentials credentials;
  private final Game game;

  public LoginScreen(
      World world,
      Accounts accounts,
      Bans bans,
      Throttles throttles,
      Credentials credentials,
      Game game) {
    this.world = world;
    this.accounts = accounts;
    this.bans = bans;
    this.throttles = throttles;
    this.credentials = credentials;
    this.game = game;
  }

  public void greet(Terminal terminal) {
    String refusal = bans.refusal(terminal.address());
    if (refusal != null) {
      terminal.close(refusal);
      return;
    }
    Object welcome = world.system().get("welcome");
    terminal.say(
        welcome != null && Strings.is(welcome) ? welcome.toString() : "Welcome to Permafrost.");
    terminal.say(INSTRUCTIONS);
  }

  public void handle(Terminal terminal, String line) {
    if (HTTP_REQUEST.matcher(line).matches()) {
      // Any web page can make a browser post here, and the lines of its body must not be typed.
      terminal.close("This port is for telnet, not for a browser.");
      return;
    }
    String[] words = line.strip().split("\\s+", 3);
    String name = words.length > 1 ? words[1] : null;
    String password = words.length > 2 ? words[2] : null;
    switch (words[0].toLowerCase(Locale.ROOT)) {
      case "", "idle", "@abort" -> {}
      case "connect", "conn", "con", "co" -> connect(terminal, name, password);
      case "create" -> create(terminal, name, password);
      case "who", "@who" -> terminal.say(whoIsConnected());
      case "quit", "@quit" -> terminal.close("Goodbye.");
      case "help", "look", "?" -> greet(terminal);
      default -> connect(terminal, words.length == 1 ? words[0] : null, null);
    }
  }

  private String whoIsConnected() {
    List<String> names = game.who().limit(MOST_NAMES + 1).toList();
    if (names.size() > MOST_NAMES) {
      return "Connected: " + String.join(", ", names.subList(0, MOST_NAMES)) + " and more.";
    }
    return names.isEmpty()
        ? "Nobody is connected."
        : "Connected: " + String.join(", ", names) + ".";
  }

  private void connect(Terminal terminal, @Nullable String name, @Nullable String password) {
    if (name == null) {
      terminal.say(INSTRUCTIONS);
    } else if (password == null) {
      terminal.askSecret("Password: ", typed -> connect(terminal, name, typed));
    } else {
      Account account = accounts.named(name);
      credentials.check(
          terminal,
          account,
          password,
          () -> admit(terminal, Objects.requireNonNull(account)),
          () -> terminal.say("That name and password do not match."));
    }
  }

  private void admit(Terminal terminal, Account account) {
    String refusal = bans.refusal(account.player());
    if (refusal == null) {
      game.enter(terminal, account);
    } else {
      terminal.close(refusal);
    }
  }

  private void create(Terminal terminal, @Nullable String name, @Nullable String password) {
    if (name == null) {
      terminal.say(INSTRUCTIONS);
      return;
    }
    if (refuses(terminal, obstacleTo(name))) {
      return;
    }
    if (password == null) {
      credentials.askNew(terminal, typed -> create(terminal, name, typed));
    } else if (!refuses(terminal, Passwords.problem(password))) {
      register(terminal, name, password);
    }
  }

  private void register(Terminal terminal, String name, String password) {
    if (!throttles.tryNewPlayer(terminal.address())) {
      terminal.say("Too many new players have come from your address this hour. Try again later.");
      return;
    }
    credentials.hash(
        terminal,
        password,
        hash -> {
          if (!refuses(terminal, obstacleTo(name))) { // Someone may have taken it meanwhile.
            game.create(terminal, name, hash);
          }
        });
  }

  private @Nullable String obstacleTo(String name) {
    Object open = world.system().get("registration_open");
    return open == null || Values.isTrue(open)
        ? accounts.problemWith(name)
        : "Registration is closed: this world is not taking new players.";
  }

  private static boolean refuses(Terminal terminal, @Nullable String problem) {
    if (problem != null) {
      terminal.say(problem);
    }
    return problem != null;
  }
}
