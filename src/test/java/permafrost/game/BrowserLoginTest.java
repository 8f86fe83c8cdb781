package permafrost.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import permafrost.account.Account;
import permafrost.account.Passwords;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.server.ServerOptions;
import permafrost.value.Type;
import permafrost.world.Role;
import permafrost.world.Variable;
import permafrost.world.World;
import picocli.CommandLine;

/** The life of a browser's session, in a world with no core and with a clock that the test sets. */
class BrowserLoginTest implements Host {
  private static final String PASSWORD = "two words";
  private static final String HASH = Passwords.hash(PASSWORD, Passwords.Cost.LOW);
  private static final Pattern TOKEN = Pattern.compile("\"token\":\"(\\w+)\"");

  private final Queue<Runnable> offloaded = new ArrayDeque<>();
  private final World world = new World();
  private long now = 1_000_000;
  private final Game game = new Game(world, settings(), () -> now, this);

  private static GameSettings settings() {
    var options = new ServerOptions();
    new CommandLine(options).parseArgs("--password-cost=LOW");
    return options.game();
  }

  @BeforeEach
  void createAnn() {
    change(() -> game.accounts().create("Ann", HASH, Role.PLAYER));
  }

  @Test
  void aTokenLogsInAgainAndOnlyItsHashIsStored() {
    String token = logIn(false).hangUp().token();

    assertThat(resume(token).shown).contains("*** Connected ***").doesNotContain(token);
    assertThat(resume(token + "0").shown).contains("Web.Session.Ended").doesNotContain("Ann");
    assertThat(world.tables()).anyMatch(table -> table.name().equals("sessions"));
    assertThat(world.tables()).noneMatch(table -> table.rows().toString().contains(token));
  }

  @Test
  void aSessionExpiresUnlessItIsUsedOrRemembered() {
    String brief = logIn(false).hangUp().token();
    String remembered = logIn(true).hangUp().token();
    Tab open = logIn(false);
    pass(Duration.ofHours(11));
    open.send("Web.Session.Renew").hangUp();
    pass(Duration.ofHours(2));

    assertThat(works(brief)).isFalse();
    assertThat(works(open.token())).isTrue();
    assertThat(works(remembered)).isTrue();
    pass(Duration.ofDays(30));
    assertThat(works(remembered)).isFalse();
  }

  @Test
  void anAccountKeepsItsTenNewestSessions() {
    List<String> tokens = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      pass(Duration.ofSeconds(1));
      tokens.add(logIn(false).hangUp().token());
    }
    assertThat(tokens).filteredOn(this::works).isEqualTo(tokens.subList(2, 12));
  }

  @Test
  void loggingOutEndsOnlyThatSession() {
    String other = logIn(true).hangUp().token();
    Tab tab = logIn(true).send("Web.Session.End");

    assertThat(tab.shown).contains("Web.Session.Ended");
    assertThat(works(tab.token())).isFalse();
    assertThat(works(other)).isTrue();
  }

  @Test
  void aNewPasswordOrARemovalEndsEverySession() {
    String first = logIn(true).hangUp().token();
    change(() -> game.accounts().setPassword(ann(), HASH));
    assertThat(works(first)).isFalse();

    String second = logIn(true).hangUp().token();
    change(() -> game.accounts().remove(ann()));
    assertThat(works(second)).isFalse();
  }

  @Test
  void aPageThatReconnectsByItselfTakesOverOnlyFromItself() {
    String token = logIn(false).token();
    String hello = "Web.Session.Hello {\"token\": \"%s\", \"page\": \"%s\"}";
    assertThat(new Tab().send(hello.formatted(token, "other")).shown).contains("Elsewhere");
    assertThat(new Tab().send(hello.formatted(token, "first")).shown).contains("Reconnected");

    Tab telnet = new Tab().receive(new Input.Line("connect Ann " + PASSWORD));
    assertThat(new Tab().send(hello.formatted(token, "first")).shown).contains("Elsewhere");
    assertThat(telnet.shown).doesNotContain("somewhere else").doesNotContain("Web.Session");
    assertThat(works(token)).isTrue();
    assertThat(telnet.shown).contains("somewhere else");
  }

  @Test
  void aGuestHasAMinuteToComeBack() {
    var allowed = new Variable("guests_allowed", Type.NUM, true);
    change(() -> world.variables().declare(world.system(), allowed, 1L));
    String token = openForm().send("Web.Session.Guest").hangUp().token();
    pass(Duration.ofSeconds(59));
    Tab back = resume(token);
    pass(Duration.ofHours(1));
    assertThat(game.accounts().named("Guest1")).isNotNull();

    back.hangUp();
    pass(Duration.ofSeconds(61));
    assertThat(game.accounts().named("Guest1")).isNull();
    assertThat(works(token)).isFalse();
  }

  @Test
  void aFormOfAnyShapeIsAnsweredAndLetsNobodyIn() {
    for (String json : List.of("", "[", "7", "{\"name\": [1], \"password\": null}")) {
      assertThat(openForm().send("Web.Session.Connect " + json).shown).contains("do not match");
      assertThat(openForm().send("Web.Session.Create " + json).shown).doesNotContain("Open");
    }
    assertThat(openForm().send("Web.Session.Create " + "x".repeat(9000)).shown)
        .contains("too long");
  }

  private Tab openForm() {
    return new Tab().send("Web.Session.Hello {\"page\": \"first\"}");
  }

  private Tab logIn(boolean remember) {
    String form = "Web.Session.Connect {\"name\": \"ann\", \"password\": \"%s\", \"remember\": %s}";
    return openForm().send(form.formatted(PASSWORD, remember));
  }

  private Tab resume(String token) {
    return new Tab().send("Web.Session.Hello {\"token\": \"" + token + "\", \"take_over\": true}");
  }

  private boolean works(String token) {
    return resume(token).hangUp().shown.toString().contains("Web.Session.Open");
  }

  private Account ann() {
    return game.accounts().named("Ann");
  }

  private void change(Runnable change) {
    world.transaction().atomically(change);
  }

  private void pass(Duration time) {
    now += time.toMillis();
    settle();
  }

  private void settle() {
    boolean isBusy = true;
    while (isBusy) {
      isBusy = game.runInput() || game.runBackground() || !offloaded.isEmpty();
      if (!offloaded.isEmpty()) {
        offloaded.remove().run();
      }
      game.takeDeliveries().forEach(each -> each.link().deliver(each.output(), each.consumed()));
    }
  }

  @Override
  public <T> void offload(Duration delay, Supplier<T> work, Consumer<T> then, Runnable failed) {
    offloaded.add(() -> then.accept(work.get()));
  }

  @Override
  public Map<String, Long> statistics() {
    return Map.of();
  }

  private final class Tab implements Link {
    final StringBuilder shown = new StringBuilder();

    Tab() {
      receive(Input.Signal.OPENED);
    }

    Tab send(String gmcp) {
      return receive(Input.Gmcp.parse(gmcp));
    }

    Tab hangUp() {
      return receive(Input.Signal.ENDED);
    }

    Tab receive(Input input) {
      game.receive(List.of(new Arrival(this, input)));
      settle();
      return this;
    }

    String token() {
      return TOKEN.matcher(shown).results().findFirst().orElseThrow().group(1);
    }

    @Override
    public Origin origin() {
      return new Origin(InetAddress.getLoopbackAddress(), "web", false);
    }

    @Override
    public Client client() {
      return Client.UNKNOWN.withGmcp(true);
    }

    @Override
    public void deliver(List<Output> output, int consumed) {
      output.forEach(shown::append);
    }
  }
}
