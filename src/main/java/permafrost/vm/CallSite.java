package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.value.NeverInline;
import permafrost.world.Kind;
import permafrost.world.WorldObject;

/** One message or {@code pass} in the source, which remembers what answered each kind of object. */
public final class CallSite extends SiteCache<Code> {
  private final String name;
  private @Nullable Kind latestKind;
  private @Nullable Code latestCode;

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
    Code code = self.latestCode;
    return self.latestKind == receiver.kind() && code != null
        ? code
        : self.findAmongOthers(slice, receiver.kind());
  }

  @NeverInline
  private Code findAmongOthers(Slice slice, Kind kind) {
    Code code = recall(kind, kind.serial());
    return code != null ? code : resolve(slice, kind);
  }

  @NeverInline
  private Code resolve(Slice slice, Kind kind) {
    return remember(slice, kind, Messages.resolve(slice, kind, name));
  }

  /** The code that {@code pass} reaches from the parents of the definer. */
  public static Code findInParents(Slice slice, Object site, WorldObject definer) {
    CallSite self = (CallSite) site;
    Code code = self.latestCode;
    return self.latestKind == definer.kind() && code != null
        ? code
        : self.resolveInParents(slice, definer);
  }

  @NeverInline
  private Code resolveInParents(Slice slice, WorldObject definer) {
    return remember(slice, definer.kind(), Messages.inherited(slice, definer.parents(), name));
  }

  private Code remember(Slice slice, Kind kind, Code code) {
    remember(slice.world(), kind, kind.serial(), code);
    latestKind = kind;
    latestCode = code;
    return code;
  }

  @Override
  void forgetLatest() {
    latestKind = null;
    latestCode = null;
  }
}
