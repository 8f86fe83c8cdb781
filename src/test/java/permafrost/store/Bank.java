package permafrost.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;
import permafrost.value.Literals;

/**
 * Players who pass coins between purses on a real server, and a second set of books. Each payer's
 * payments follow from their numbers, so the counts of payments say what every purse must hold.
 */
final class Bank {
  private static final int PAYERS = 4;
  private static final int PURSES = 10;
  private static final int COINS = 1_000;
  private static final int LEDGER_LINES = 500;
  private static final int MOST_AT_ONCE = 8;

  private record Payment(int from, int to, int coins) {
    static Payment of(int payer, long number) {
      SplittableRandom random = new SplittableRandom(number * PAYERS + payer);
      return new Payment(random.nextInt(PURSES), random.nextInt(PURSES), random.nextInt(1, 50));
    }
  }

  private final List<Payer> payers = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();

  /** Sets up the purses and the payers' accounts in a new world. */
  Bank(ServerProcess server) throws IOException {
    try (InputStream source = Bank.class.getResourceAsStream("/store/bank.cool");
        TelnetClient wizard = server.connect("wizard")) {
      String members = Literals.print(new String(source.readAllBytes(), UTF_8));
      assertThat(wizard.eval("program_object($start_room, " + members + ")")).isEqualTo("{}");
      wizard.eval("$start_room.open_bank(%s, %s, %s)".formatted(PAYERS, PURSES, COINS));
    }
    for (int i = 0; i < PAYERS; i++) {
      Payer payer = new Payer(i);
      server.create(payer.name()).close();
      payers.add(payer);
    }
  }

  /** Has each payer pay until the server goes away. */
  void startPaying(ServerProcess server) {
    for (Payer payer : payers) {
      TelnetClient client = server.connect(payer.name());
      Thread thread = new Thread(() -> payer.payUntilCutOff(client));
      threads.add(thread);
      thread.start();
    }
  }

  void awaitPayersCutOff() throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
    threads.clear();
  }

  /** How many payments of each payer have been acknowledged. */
  long[] acknowledged() {
    return payers.stream().mapToLong(payer -> payer.acknowledged.get()).toArray();
  }

  long totalAcknowledged() {
    return Arrays.stream(acknowledged()).sum();
  }

  /** Checks that a server has at least these payments, none twice and none by half. */
  long[] audit(ServerProcess server, long[] atLeast) {
    long[] books;
    try (TelnetClient wizard = server.connect("wizard")) {
      String literal = wizard.eval("$start_room.books()").replaceAll("[{} ]", "");
      books = Arrays.stream(literal.split(",", -1)).mapToLong(Long::parseLong).toArray();
    }
    long[] counts = Arrays.copyOf(books, PAYERS);
    long[] purses = Arrays.copyOfRange(books, PAYERS, PAYERS + PURSES);
    for (Payer payer : payers) {
      assertThat(counts[payer.index])
          .as("the payments of %s", payer.name())
          .isBetween(atLeast[payer.index], payer.sent.get());
    }
    assertThat(Arrays.stream(purses).sum()).as("all coins").isEqualTo(PURSES * COINS);
    assertThat(purses).as("the purses").isEqualTo(pursesAfter(counts));
    assertThat(books[PAYERS + PURSES])
        .as("the lines of the ledger")
        .isEqualTo(Math.min(LEDGER_LINES, Arrays.stream(counts).sum()));
    return counts;
  }

  /** Audits a restarted server, and has the payers go on from where it is. */
  void reconcile(ServerProcess server) {
    long[] counts = audit(server, acknowledged());
    for (Payer payer : payers) {
      payer.sent.set(counts[payer.index]);
      payer.acknowledged.set(counts[payer.index]);
    }
  }

  private static long[] pursesAfter(long[] counts) {
    long[] purses = new long[PURSES];
    Arrays.fill(purses, COINS);
    for (int payer = 0; payer < PAYERS; payer++) {
      for (long number = 1; number <= counts[payer]; number++) {
        Payment payment = Payment.of(payer, number);
        purses[payment.from] -= payment.coins;
        purses[payment.to] += payment.coins;
      }
    }
    return purses;
  }

  private static final class Payer {
    final int index;
    final AtomicLong sent = new AtomicLong();
    final AtomicLong acknowledged = new AtomicLong();

    Payer(int index) {
      this.index = index;
    }

    String name() {
      return List.of("Ann", "Bob", "Cyd", "Dee").get(index);
    }

    void payUntilCutOff(TelnetClient client) {
      SplittableRandom random = new SplittableRandom(sent.get());
      try (client) {
        while (true) {
          for (int i = random.nextInt(MOST_AT_ONCE); i >= 0; i--) {
            Payment payment = Payment.of(index, sent.incrementAndGet());
            client.send(
                "pay %s %s %s %s"
                    .formatted(index + 1, payment.from + 1, payment.to + 1, payment.coins));
          }
          while (acknowledged.get() < sent.get()) {
            client.expect("Paid " + (acknowledged.get() + 1) + ".");
            acknowledged.incrementAndGet();
          }
        }
      } catch (AssertionError | UncheckedIOException cutOff) {
        // The audit shows whether anything else went wrong.
      }
    }
  }
}
