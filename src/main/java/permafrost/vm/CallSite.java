package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.world.Caches;
import permafrost.world.Kind;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * One message or {@code pass} in the source, which remembers what answered it for several kinds of
 * receiver. Plain fields beat invokedynamic here, since most world code is cold and is edited live.
 */
public final class CallSite implements Caches.Cache {
  /**
   * How many kinds a site remembers. Most named objects are kinds of their own, so it meets many.
   */
  static final int PLACES = 32;

  /** The memory that a site adds to the world's caches: with one kind, and with room for many. */
  static final int BYTES_FOR_ONE = 100;

  static final int BYTES_FOR_MANY = 40 * PLACES;

  private static final class Entry {
    final @Nullable Kind kind;
    final long epoch;
    final Code code;

    Entry(@Nullable Kind kind, long epoch, Code code) {
      this.kind = kind;
      this.epoch = epoch;
      this.code = code;
    }

    boolean fits(Kind other, long now) {
      return kind == other && epoch == now;
    }
  }

  private static final Entry VACANT = new Entry(null, 0, new Messages.PublicRead(""));

  private final String name;
  private Entry latest = VACANT;

  /** By the serial number of the kind. Null until the site has looked twice. */
  private @Nullable Entry @Nullable [] others;

  public CallSite(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  /**
   * The code that answers this site's message. Compiled code makes the call itself, so that the JIT
   * compiler sees the targets of each site apart.
   */
  public static Code findAtSite(Slice slice, Object site, WorldObject receiver) {
    CallSite self = (CallSite) site;
    Kind kind = receiver.kind();
    long epoch = slice.world().epoch();
    Entry entry = self.latest;
    return entry.fits(kind, epoch) ? entry.code : self.findAmongOthers(slice, kind, epoch);
  }

  private Code findAmongOthers(Slice slice, Kind kind, long epoch) {
    Entry entry = others == null ? null : others[placeOf(kind.serial())];
    return entry != null && entry.fits(kind, epoch)
        ? entry.code
        : remember(slice.world(), kind, Messages.resolve(slice, kind, name));
  }

  static int placeOf(int serial) {
    return serial & (PLACES - 1);
  }

  /** The code that {@code pass} reaches from the parents of the definer. */
  public static Code findInParents(Slice slice, Object site, WorldObject definer) {
    CallSite self = (CallSite) site;
    Entry entry = self.latest;
    long epoch = slice.world().epoch();
    if (entry.fits(definer.kind(), epoch)) {
      return entry.code;
    }
    return self.remember(
        slice.world(), definer.kind(), Messages.inherited(slice, definer.parents(), self.name));
  }

  private Code remember(World world, Kind kind, Code code) {
    if (latest.kind != null && others == null) {
      world.caches().count(BYTES_FOR_MANY);
    }
    Entry entry = new Entry(kind, world.epoch(), code);
    if (latest.kind == null) {
      world.caches().signUp(this, BYTES_FOR_ONE);
    } else {
      others = others == null ? new Entry[PLACES] : others;
      others[placeOf(kind.serial())] = entry;
    }
    latest = entry;
    return code;
  }

  @Override
  public void empty() {
    latest = VACANT;
    others = null;
  }
}
