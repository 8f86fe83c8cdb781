package permafrost.builtin;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.command.Rules;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Inlinable;
import permafrost.world.WorldObject;

/** Where objects are, and moving them. */
public final class PlaceBuiltins {
  private PlaceBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the object that holds this one, or #-1.
          > location(#0) => #-1
          """)
  @Inlinable
  public static ObjId location(WorldObject object) {
    return idOf(object.location());
  }

  @Builtin(
      doc =
          """
          Returns what an object holds, in order of arrival.
          > contents(create({})) => {}
          """)
  @Inlinable
  public static CoolList contents(WorldObject object) {
    return object.contents();
  }

  @Builtin(
      doc =
          """
          Moves a thing into a place, or with #-1 nowhere; if it is there already, nothing happens.
          It first asks
          `thing.allow_move(place, who, what)`, `from.allow_leave(thing, place, who, what)` and
          `place.allow_enter(thing, who, what)`, where `who` is the authority and `what` is `this`.
          A false answer or a failure raises E_PERM. A thing with no `allow_move` can be moved only
          by itself or by an authority that controls it. Afterwards it tells
          `from.left(thing, place)`, `place.entered(thing, from)` and `thing.moved(from, place)`,
          whose failures change nothing. Each hook is optional and is called as by `isolated`.
          Raises E_MAXREC if the thing would be inside itself. When a rules object moves a player to
          a place, only that place is asked.
          > move(this, this) raises E_MAXREC
          """)
  public static void move(Frame frame, WorldObject thing, ObjId place) {
    WorldObject from = thing.location();
    WorldObject to = placeOf(frame, place);
    if (Objects.equals(from, to)) {
      return;
    }
    frame.world().requireNoCycle(thing, to);
    WorldObject who = frame.authority();
    WorldObject what = frame.self();
    if (to == null || !Rules.govern(frame, thing)) {
      if (thing.kind().method("allow_move") == null) {
        frame.requireSelfOrControl(thing);
      }
      ask(frame, thing, "allow_move", idOf(to), who, what);
      ask(frame, from, "allow_leave", thing, idOf(to), who, what);
    }
    ask(frame, to, "allow_enter", thing, who, what);
    if (!Objects.equals(from, thing.location())) {
      throw new CoolError(E_PERM, thing + " was moved while the move was being asked about");
    }
    carry(frame, frame.world().get(thing), place);
  }

  @Builtin(doc = "Like `move`, but asks nobody. Only for a wizard.")
  public static void forceMove(Frame frame, WorldObject thing, ObjId place) {
    frame.requireWizard();
    if (!Objects.equals(thing.location(), placeOf(frame, place))) {
      carry(frame, thing, place);
    }
  }

  private static void ask(Frame frame, @Nullable WorldObject object, String hook, Object... args) {
    Object answer = object == null ? null : frame.hook(object, hook, args);
    if (answer != null && !Values.isTrue(answer)) {
      throw new CoolError(E_PERM, object + "." + hook + " refused the move");
    }
  }

  private static void carry(Frame frame, WorldObject thing, ObjId place) {
    WorldObject from = thing.location();
    WorldObject to = placeOf(frame, place);
    frame.slice().charge(Ticks.MOVE);
    frame.world().move(thing, to);
    if (from != null) {
      frame.hook(from, "left", thing, idOf(to));
    }
    tellOfArrival(frame, thing, from, to);
  }

  static void tellOfArrival(
      Frame frame, WorldObject thing, @Nullable WorldObject from, @Nullable WorldObject to) {
    if (to != null) {
      frame.hook(to, "entered", thing, idOf(from));
    }
    frame.hook(thing, "moved", idOf(from), idOf(to));
  }

  private static @Nullable WorldObject placeOf(Frame frame, ObjId place) {
    return place.equals(ObjId.NOTHING) ? null : frame.world().get(place);
  }

  private static ObjId idOf(@Nullable WorldObject object) {
    return object == null ? ObjId.NOTHING : object;
  }
}
