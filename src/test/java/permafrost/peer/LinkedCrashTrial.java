package permafrost.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.NatsServer;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/**
 * Kills and freezes two worlds, a gate and their broker. It takes minutes, so it has a name that
 * the build passes over, and {@code scripts/crash-test} runs it.
 */
class LinkedCrashTrial {
  private static final int ROUNDS = Integer.getInteger("crash.rounds", 20);
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int KILLS_FOR_A_FREEZE = 10;
  private static final int KILLS_FOR_A_RESPITE = 3;

  /** Past the five seconds of silence after which a link goes down. */
  private static final Duration LONGEST_FREEZE = Duration.ofSeconds(7);

  private static final long ALL_COINS = 2_000_000;

  private final Random random = new Random(Long.getLong("crash.seed", 1));
  private final List<Trader> traders = new ArrayList<>();
  private final Map<String, Integer> blows = new TreeMap<>();

  @TempDir Path folder;
  private NatsServer nats;
  @AutoClose Party broker;
  @AutoClose Party east;
  @AutoClose Party west;
  @AutoClose Party gate;

  @BeforeEach
  void start() {
    nats = NatsServer.forWorlds(folder, "east", "west");
    broker = new Party("broker", nats.process(), this::restartBroker);
    east = world("east", "west", "--gates");
    west = world("west", "east");
    gate = new Party("gate", this::launchGate);
    enrol("Ann", east, gate);
    enrol("Bob", east, gate);
    enrol("Cyd", east, east);
    enrol("Dee", west, west);
  }

  private ServerProcess restartBroker() {
    nats.start();
    return nats.process();
  }

  private ServerProcess launchGate() {
    List<String> command = new ArrayList<>(List.of(nats.gateCommand("east")));
    command.add("--max-commands-per-second=0");
    return ServerProcess.launch(command.toArray(String[]::new));
  }

  private Party world(String name, String peer, String... more) {
    String data = "--data=" + folder.resolve(name);
    String market = "src/test/resources/peer/market.cool";
    try (var made = ServerProcess.launch("import", data, "--no-demo", "db/linked", market)) {
      assertThat(made.awaitExit()).as(made.output()).isZero();
    }
    List<String> command = new ArrayList<>(List.of("serve", data, "--port=0"));
    command.addAll(List.of("--password-cost=low", "--max-commands-per-second=0"));
    command.addAll(nats.optionsFor(name, peer));
    command.addAll(List.of(more));
    return new Party(name, () -> ServerProcess.launch(command.toArray(String[]::new)));
  }

  /** Makes a player who has a token, and a pouch with another in it. */
  private void enrol(String name, Party world, Party door) {
    world.process().create(name).close();
    String player = "player_named(\"" + name + "\")";
    eval(world, "$token.issue(\"%s 1\", %s)".formatted(name, player));
    String pouch = eval(world, "$pouch.issue(\"%s 2\", %s)".formatted(name, player));
    eval(world, "$token.issue(\"%s 3\", %s)".formatted(name, pouch));
    traders.add(new Trader(name, world.name, door, random.nextLong()));
  }

  @Test
  void nothingIsLostOrDoubledAndNobodyIsStranded() {
    List<Party> parties = List.of(broker, east, west, gate);
    List<String> stock = stock();
    traders.forEach(Trader::start);
    awaitPlay();
    for (int round = 1; round <= ROUNDS; round++) {
      if (round % KILLS_FOR_A_FREEZE == 1) {
        Party frozen = parties.get(random.nextInt(parties.size()));
        frozen.freeze(Duration.ofMillis(random.nextLong(LONGEST_FREEZE.toMillis())));
        blows.merge(frozen.name + " frozen", 1, Integer::sum);
        letRunUpTo(LONGEST_FREEZE.dividedBy(2));
      }
      Party victim = parties.get(random.nextInt(parties.size()));
      letRunUpTo(Duration.ofMillis(200));
      victim.killAndRestart();
      blows.merge(victim.name + " killed", 1, Integer::sum);
      // Otherwise the next blow falls while this one is still being mended.
      if (random.nextInt(KILLS_FOR_A_RESPITE) == 0) {
        awaitPlay();
      }
      if (round % 20 == 0) {
        System.out.printf("%s of %s kills%n", round, ROUNDS);
      }
    }
    parties.forEach(Party::awaitThaw);
    awaitPlay();
    traders.forEach(Trader::finish);
    audit(stock);
    System.out.printf(
        "%s payments and %s things carried over, none lost or doubled: %s%n",
        traders.stream().mapToInt(trader -> trader.acknowledged().size()).sum(),
        traders.stream().mapToInt(Trader::thingsCarried).sum(),
        blows);
  }

  /** Not a wait for anything: it spreads the kills over a stretch of the game. */
  private void letRunUpTo(Duration most) {
    LockSupport.parkNanos(random.nextLong(most.toNanos()));
  }

  /** Waits until every player has paid again, and a thing has crossed. */
  private void awaitPlay() {
    List<Integer> paid = traders.stream().map(trader -> trader.acknowledged().size()).toList();
    int carried = traders.stream().mapToInt(Trader::thingsCarried).sum();
    for (int i = 0; i < traders.size(); i++) {
      Trader trader = traders.get(i);
      int before = paid.get(i);
      until(trader.name + " to pay", () -> trader.acknowledged().size() > before);
    }
    until("a crossing", () -> traders.stream().mapToInt(Trader::thingsCarried).sum() > carried);
  }

  private void audit(List<String> firstStock) {
    until("both worlds to fall quiet", () -> isQuiet(east) && isQuiet(west) && isQuiet(east));
    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(stock()).as("each thing").isEqualTo(firstStock));
    long coins =
        Long.parseLong(eval(east, "$till.coins")) + Long.parseLong(eval(west, "$till.coins"));
    assertThat(coins).as("all coins").isEqualTo(ALL_COINS);
    for (Trader trader : traders) {
      List<Integer> inEast = payments(east, trader);
      assertThat(inEast).as("the payments of %s", trader.name).doesNotHaveDuplicates();
      assertThat(Set.copyOf(inEast).containsAll(trader.acknowledged())).isTrue();
      assertThat(payments(west, trader)).isEqualTo(inEast);
      Party abroad = trader.home.equals("east") ? west : east;
      String body = "player_named(\"%s@%s\")".formatted(trader.name, trader.home);
      until(
          trader.name + " to have left",
          () -> eval(abroad, "location(" + body + ")").equals("#-1"));
    }
  }

  private static boolean isQuiet(Party world) {
    return eval(world, "$till.is_quiet()").equals("1");
  }

  /** Where each thing is, in east and in west. */
  private List<String> stock() {
    return Stream.of(east, west).map(world -> eval(world, "$till.stock()")).toList();
  }

  /** The numbers of her payments in a world's ledger, in order. */
  private static List<Integer> payments(Party world, Trader trader) {
    List<Integer> numbers = new ArrayList<>();
    int before;
    do {
      before = numbers.size();
      String part = eval(world, "$till.payments(\"%s\", %s)".formatted(trader.name, before));
      Pattern.compile("\\d+")
          .matcher(part)
          .results()
          .forEach(n -> numbers.add(Integer.valueOf(n.group())));
    } while (numbers.size() > before);
    return numbers.stream().sorted().toList();
  }

  private static String eval(Party world, String code) {
    try (TelnetClient wizard = world.process().connect("wizard")) {
      return wizard.eval(code);
    }
  }

  private void until(String event, Callable<Boolean> condition) {
    await(event)
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(10))
        .failFast(() -> traders.forEach(Trader::check))
        .until(condition);
  }
}
