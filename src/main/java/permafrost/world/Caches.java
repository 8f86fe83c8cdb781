package permafrost.world;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Bounds what all the caches of one world hold between them. World code decides what is looked up,
 * so a bound on each cache alone would be multiplied by as many caches as it can make.
 *
 * <p>A cache signs up when it first holds something, and counts the bytes that it adds. Once the
 * count passes the budget, every cache is emptied, and fills again as it is used.
 *
 * <p>An <i>epoch</i> lasts until an object with descendants changes its shape or owner. Caches of
 * what was looked up through ancestors are emptied then, so using one needs no check of its age.
 */
public final class Caches {
  /** Something that keeps only what it can work out again. */
  public interface Cache {
    /** Drops all that it keeps. It must sign up again before it keeps more. */
    void empty();
  }

  private static final long BASE_BUDGET = 8 << 20;

  /** A bigger world has more that is worth keeping. */
  private static final long BUDGET_PER_OBJECT = 2 << 10;

  private static final long LARGEST_BUDGET = Runtime.getRuntime().maxMemory() / 16;

  private final World world;

  /** Weak, so that the caches of replaced code and destroyed objects go with them. */
  private List<WeakReference<Cache>> inUse = new ArrayList<>();

  private List<WeakReference<Cache>> inUseThisEpoch = new ArrayList<>();
  private long bytes;

  Caches(World world) {
    this.world = world;
  }

  /** Has a cache emptied with the others. Call this before it keeps its first so many bytes. */
  public void signUp(Cache cache, long firstBytes) {
    count(firstBytes);
    inUse.add(new WeakReference<>(cache));
  }

  /** Like {@link #signUp}, for a cache that must also be emptied when the epoch ends. */
  public void signUpForEpoch(Cache cache, long firstBytes) {
    count(firstBytes);
    inUseThisEpoch.add(new WeakReference<>(cache));
  }

  /** Counts bytes that a cache keeps or could keep alive. This may empty every cache. */
  public void count(long more) {
    bytes += more;
    if (bytes > Math.min(LARGEST_BUDGET, BASE_BUDGET + BUDGET_PER_OBJECT * world.size())) {
      emptyAll();
    }
  }

  public void emptyAll() {
    endEpoch();
    empty(inUse);
    inUse = new ArrayList<>();
    bytes = 0;
  }

  /** It takes no longer than filling those caches did, so nobody need pay for it. */
  void endEpoch() {
    if (!inUseThisEpoch.isEmpty()) {
      empty(inUseThisEpoch);
      inUseThisEpoch = new ArrayList<>();
    }
  }

  private static void empty(List<WeakReference<Cache>> caches) {
    for (WeakReference<Cache> reference : caches) {
      Cache cache = reference.get();
      if (cache != null) {
        cache.empty();
      }
    }
  }
}
