package permafrost.transcript;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.account.Passwords;
import permafrost.game.Game;
import permafrost.server.ServerOptions;
import permafrost.store.Store;
import permafrost.world.World;

/** New worlds for transcripts. The core is loaded from source once, and copied from its store. */
final class Worlds {
  private static final Path SCRATCH = Path.of("target", "transcript-worlds");
  private static final Map<Boolean, Path> TEMPLATES = new HashMap<>();

  /** So that the numbers in transcripts do not change when the core gains an object. */
  private static final long WIZARD_ID = 1000;

  private Worlds() {}

  /** A world of one's own. Only a durable one is journalled, and can be recovered. */
  static final class Loan implements AutoCloseable {
    private final Path folder;
    private @Nullable Store store;

    private Loan(Path template, boolean durable) {
      folder = durable ? copyOf(template) : template;
      store = durable ? Store.open(folder) : null;
    }

    World world() {
      return store == null ? Store.read(folder) : store.world();
    }

    /** The world as the next start would find it, had the server died just now. */
    World recover() {
      close();
      store = Store.open(folder);
      return store.world();
    }

    @Override
    public void close() {
      if (store != null) {
        store.close();
      }
    }
  }

  static synchronized Loan borrow(boolean withDemo, boolean durable) {
    return new Loan(TEMPLATES.computeIfAbsent(withDemo, Worlds::build), durable);
  }

  private static Path build(boolean withDemo) {
    Path folder = newFolder();
    try (Store store = Store.open(folder)) {
      Game game =
          new Game(store.world(), new ServerOptions().game(), () -> Stage.START, new InlineHost());
      game.sources().installBundled(withDemo);
      store.world().reserveIdsBelow(WIZARD_ID);
      game.openAccounts(() -> Passwords.hash(Stage.PASSWORD, Passwords.Cost.LOW));
      store.saveFirstWorld();
    }
    return folder;
  }

  private static Path copyOf(Path template) {
    Path copy = newFolder();
    try (Stream<Path> files = Files.list(template)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return copy;
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory(Files.createDirectories(SCRATCH), "world");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
