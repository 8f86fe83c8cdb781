package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.world.Kind;
import permafrost.world.WorldObject;

/**
 * One message or {@code pass} in the source, which remembers what answered it for the last few
 * kinds of receiver. Plain fields beat invokedynamic here, since most world code is cold and is
 * edited live.
 */
public final class CallSite {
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
  private Entry first = VACANT;
  private Entry second = VACANT;
  private Entry third = VACANT;
  private Entry fourth = VACANT;

  public CallSite(String name) {
    this.name = name;
  }

  /** The code that answers this site's message. The caller calls it, to keep its own profile. */
  public static Code atSite(Task task, Object site, WorldObject receiver) {
    CallSite self = (CallSite) site;
    Kind kind = receiver.kind();
    long epoch = task.world().epoch();
    Entry entry = self.first;
    return entry.fits(kind, epoch) ? entry.code : self.findAmongOthers(task, kind, epoch);
  }

  private Code findAmongOthers(Task task, Kind kind, long epoch) {
    if (second.fits(kind, epoch)) {
      return second.code;
    }
    if (third.fits(kind, epoch)) {
      return third.code;
    }
    if (fourth.fits(kind, epoch)) {
      return fourth.code;
    }
    return remember(kind, epoch, Messages.resolve(task, kind, name));
  }

  /** The code that {@code pass} reaches from the parents of the definer. */
  public static Code findInParents(Task task, Object site, WorldObject definer) {
    CallSite self = (CallSite) site;
    Entry entry = self.first;
    long epoch = task.world().epoch();
    if (entry.fits(definer.kind(), epoch)) {
      return entry.code;
    }
    return self.remember(
        definer.kind(), epoch, Messages.inherited(task, definer.parents(), self.name));
  }

  private Code remember(Kind kind, long epoch, Code code) {
    fourth = third;
    third = second;
    second = first;
    first = new Entry(kind, epoch, code);
    return code;
  }
}
