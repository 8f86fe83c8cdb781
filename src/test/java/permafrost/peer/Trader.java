package permafrost.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** A player who pays and walks between east and west, on a thread of her own, whatever happens. */
final class Trader {
  /** Output can be lost, so she waits no longer than this for a reply, and types on. */
  private static final Duration REPLY_TIME = Duration.ofSeconds(1);

  /** It leaves the machine's processors to whichever party is starting. */
  private static final Duration MOST_REST = Duration.ofMillis(60);

  private static final List<String> MOVES = List.of("west", "east", "west", "east", "home");
  private static final Pattern NEWS = Pattern.compile("Paid (\\d+)\\.|You have brought");

  final String name;
  final String home;

  /** The party that holds her socket. Only its death may cut her off. */
  private final Party door;

  private final Random random;
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  private final AtomicInteger thingsCarried = new AtomicInteger();
  private final CompletableFuture<Void> finished = new CompletableFuture<>();
  private volatile boolean isStopping;
  private int lastNumber;

  Trader(String name, String home, Party door, long seed) {
    this.name = name;
    this.home = home;
    this.door = door;
    random = new Random(seed);
  }

  void start() {
    Thread thread = new Thread(this::run, name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Has her go home, and fails if she is stranded. */
  void finish() {
    isStopping = true;
    await(name + " to get home").atMost(Duration.ofMinutes(1)).until(finished::isDone);
    finished.join();
  }

  /** Fails if she has already met with something wrong. */
  void check() {
    finished.getNow(null);
  }

  Set<Integer> acknowledged() {
    return acknowledged;
  }

  int thingsCarried() {
    return thingsCarried.get();
  }

  private void run() {
    try {
      while (!playOneSession()) {
        rest();
      }
      finished.complete(null);
    } catch (RuntimeException | AssertionError e) {
      finished.completeExceptionally(e);
    }
  }

  /** Plays until she is cut off, or has finished. Says whether she has finished. */
  private boolean playOneSession() {
    ServerProcess holder = door.process();
    TelnetClient client = logIn(holder);
    if (client == null) {
      return false;
    }
    try (client) {
      while (!isStopping) {
        trade(client);
      }
      while (!isHome(client)) {}
      return true;
    } catch (AssertionError | UncheckedIOException cutOff) {
      assertThat(holder.wasKilled())
          .as("%s was cut off while %s ran: %s", name, door.name, cutOff.getMessage())
          .isTrue();
      return false;
    }
  }

  private TelnetClient logIn(ServerProcess holder) {
    TelnetClient client = null;
    try {
      client = holder.open().send("connect " + name + " " + ServerProcess.PASSWORD);
      // Behind a gate, a restart can interrupt a login.
      if (client.expectWithin("onnected ***", REPLY_TIME.multipliedBy(3)).isPresent()) {
        return client;
      }
    } catch (AssertionError | UncheckedIOException killed) {
      // She tries the next run.
    }
    if (client != null) {
      client.close();
    }
    return null;
  }

  private void trade(TelnetClient client) {
    List<String> lines = new ArrayList<>();
    for (int i = random.nextInt(4); i >= 0; i--) {
      if (random.nextInt(4) == 0) {
        lines.add(MOVES.get(random.nextInt(MOVES.size())));
      }
      lines.add("pay " + ++lastNumber);
    }
    client.send(lines.toArray(String[]::new));
    client.expectWithin("Paid " + lastNumber + ".", REPLY_TIME).ifPresent(this::read);
    rest();
  }

  private boolean isHome(TelnetClient client) {
    client.send("home", "where " + ++lastNumber);
    var seen = client.expectWithin("Answer " + lastNumber + " from " + home, REPLY_TIME);
    seen.ifPresent(this::read);
    return seen.isPresent();
  }

  private void read(String text) {
    for (var news : NEWS.matcher(text).results().toList()) {
      if (news.group(1) == null) {
        thingsCarried.incrementAndGet();
      } else {
        acknowledged.add(Integer.valueOf(news.group(1)));
      }
    }
  }

  private void rest() {
    LockSupport.parkNanos(random.nextLong(MOST_REST.toNanos()));
  }
}
