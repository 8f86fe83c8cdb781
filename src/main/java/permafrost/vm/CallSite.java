package permafrost.vm;

import permafrost.world.Kind;
import permafrost.world.WorldObject;

/** One message or {@code pass} in the source, which remembers what answered each kind of object. */
public final class CallSite extends SiteCache<Code> {
  private final String name;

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
    Entry<Code> latest = self.latest();
    return latest.fits(slice.world(), kind) ? latest.value() : self.findAmongOthers(slice, kind);
  }

  private Code findAmongOthers(Slice slice, Kind kind) {
    Code code = recall(slice.world(), kind, kind.serial());
    return code != null ? code : remember(slice, kind, Messages.resolve(slice, kind, name));
  }

  /** The code that {@code pass} reaches from the parents of the definer. */
  public static Code findInParents(Slice slice, Object site, WorldObject definer) {
    CallSite self = (CallSite) site;
    Kind kind = definer.kind();
    Entry<Code> latest = self.latest();
    return latest.fits(slice.world(), kind)
        ? latest.value()
        : self.remember(slice, kind, Messages.inherited(slice, definer.parents(), self.name));
  }

  private Code remember(Slice slice, Kind kind, Code code) {
    return remember(slice.world(), kind, kind.serial(), code);
  }
}
