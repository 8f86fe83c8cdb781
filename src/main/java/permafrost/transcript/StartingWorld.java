package permafrost.transcript;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.game.Game;
import permafrost.server.ServerOptions;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.files.SourceFiles;
import permafrost.source.files.Sources;
import permafrost.store.WorldImage;
import permafrost.world.Quota;
import permafrost.world.World;

/** The world of which each test gets a copy. It is made once, when a test first needs it. */
public final class StartingWorld {
  private static final Instant START = Instant.parse("2030-01-01T12:00:00Z");

  /** Players are numbered from a multiple of this, which stays as the world gains objects. */
  private static final long ROUND_ID = 1000;

  private final @Nullable Path data;
  private final List<SourceFiles.Found> files;

  /** By whether it has the demo. */
  private final Map<Boolean, WorldImage> images = new HashMap<>();

  /**
   * A world with these files imported.
   *
   * @param data the data folder to copy, or null for a new world
   */
  public StartingWorld(@Nullable Path data, List<SourceFiles.Found> files) {
    this.data = data;
    this.files = files;
  }

  public static StartingWorld core() {
    return new StartingWorld(null, List.of());
  }

  boolean isCoreAlone() {
    return data == null && files.isEmpty();
  }

  /** Throws a {@link BrokenWorldException} if the files cannot be imported. */
  synchronized WorldImage image(boolean withDemo) {
    if (data != null && withDemo) {
      throw new TranscriptException("'! demo' is for a new world, and this one comes from " + data);
    }
    return images.computeIfAbsent(withDemo, demo -> data == null ? create(demo) : copy(data));
  }

  private WorldImage create(boolean withDemo) {
    World world = new World();
    Game game = gameFor(world, START);
    game.sources().open();
    requireImported(game.sources().createFrom(SourceFiles.read(files), Mode.MERGE, withDemo));
    world.reserveIdsBelow((world.nextId() / ROUND_ID + 1) * ROUND_ID);
    return finish(game, START);
  }

  /** The copy goes on from the time of the last commit, so no task finds that years have passed. */
  private WorldImage copy(Path folder) {
    WorldImage stored = WorldImage.read(folder);
    Game game = gameFor(stored.load(), stored.time());
    Sources sources = game.sources();
    if (sources.coreIsOutdated()) {
      Report upgrade = sources.upgradeCore();
      if (upgrade.errors() > 0) {
        throw new BrokenWorldException("This jar's core cannot be merged into the copy.", upgrade);
      }
    }
    sources.open();
    sources.kits().outdated().forEach(sources.kits()::upgrade);
    if (!files.isEmpty()) {
      // The files are what is being tested, so they win over edits that were made in the world.
      requireImported(sources.importFiles(SourceFiles.read(files), Mode.FORCE));
    }
    return finish(game, stored.time());
  }

  private static Game gameFor(World world, Instant time) {
    Game game = new Game(world, new ServerOptions().game(), time::toEpochMilli, new InlineHost());
    InlineHost.confine(game);
    game.machine().vm().random().setSeed(0); // For any code that runs as the files are imported.
    // The server that the files came from may have had higher limits.
    for (Quota quota : Quota.values()) {
      world.quotas().setDefault(quota, Long.MAX_VALUE);
    }
    return game;
  }

  private static void requireImported(Report report) {
    if (report.isRefused()) {
      throw new BrokenWorldException("The world's files cannot be imported.", report);
    }
  }

  private static WorldImage finish(Game game, Instant time) {
    game.openAccounts(() -> Stage.PASSWORD_HASH);
    return new WorldImage(game.machine().world(), time);
  }
}
