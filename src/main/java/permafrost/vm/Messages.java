package permafrost.vm;

import static permafrost.value.ErrorCode.E_INVIND;
import static permafrost.value.ErrorCode.E_METHODNF;
import static permafrost.value.ErrorCode.E_OBJNF;
import static permafrost.value.ErrorCode.E_TYPE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.Container;
import permafrost.value.CoolError;
import permafrost.value.Literals;
import permafrost.value.NeverInline;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.Cells;
import permafrost.world.Kind;
import permafrost.world.NameCache;
import permafrost.world.Routine;
import permafrost.world.Slot;
import permafrost.world.WorldObject;

/** Finds what answers a message: a method, else one of the server's, else a public variable. */
public final class Messages {
  private Messages() {}

  /** Answers {@code object.name} with the value of a public variable. */
  static final class PublicRead extends Code {
    private final String name;
    private final VariableSite site;

    PublicRead(String name) {
      this.name = name;
      this.site = new VariableSite(name);
    }

    @Override
    public Object call(
        Slice slice,
        WorldObject self,
        Object args,
        WorldObject caller,
        WorldObject callerAuthority,
        int depth) {
      Places places = VariableSite.placesIn(slice, site, self);
      Slot slot = places.find(0);
      if (slot == null || !slot.isPublic() || Calls.argumentCount(args) > 0) {
        throw notFound(slice, self, name, slot);
      }
      return Container.share(Cells.unwrap(Places.peek(places, 0, self)));
    }
  }

  /** The readers of the public variables of one kind of object, which all call sites share. */
  private record PublicReads(NameCache<PublicRead> byKey) {}

  /** The existing object that a message goes to. */
  public static WorldObject receiver(Slice slice, Object value) {
    return value instanceof WorldObject object && object.exists()
        ? object
        : receiverById(slice, value);
  }

  @NeverInline
  private static WorldObject receiverById(Slice slice, Object value) {
    WorldObject object = slice.world().find(value);
    if (object == null) {
      throw noReceiver(value);
    }
    return object;
  }

  /** Like {@link #receiver}, for a message whose name is computed and so must be checked too. */
  @NeverInline
  public static WorldObject receiverOf(Slice slice, Object value, Object name) {
    if (value instanceof ObjId && !Strings.is(name)) {
      throw new CoolError(E_TYPE, "a message's name must be a str, got " + Values.describe(name));
    }
    return receiver(slice, value);
  }

  private static CoolError noReceiver(Object value) {
    if (value instanceof ObjId id && id.remote() != null) {
      return new CoolError(
          E_INVIND,
          "%s is in another world; send it a message with remote_call() or post()".formatted(id));
    }
    return value instanceof ObjId
        ? new CoolError(E_OBJNF, "there is no object " + value)
        : new CoolError(
            E_INVIND, "only an object can get a message, not " + Values.describe(value));
  }

  /** The code that answers a message whose name no call site knows. */
  @NeverInline
  public static Code find(Slice slice, WorldObject receiver, Object name) {
    String text = name.toString();
    slice.charge(Ticks.LOOK_UP_METHOD);
    slice.chargeText(text.length());
    return resolve(slice, receiver.kind(), text);
  }

  /** The code that {@code pass(...) to ancestor} reaches. */
  @NeverInline
  public static Code findInAncestor(Slice slice, WorldObject ancestor, Object name) {
    slice.charge(Ticks.LOOK_UP_METHOD);
    return inherited(slice, List.of(ancestor), name.toString());
  }

  /** The ancestor that a {@code pass} names, which must still be one. */
  @NeverInline
  public static WorldObject ancestor(Slice slice, WorldObject definer, Object value) {
    WorldObject ancestor = receiver(slice, value);
    if (!definer.inheritsFrom(ancestor)) {
      throw new CoolError(E_METHODNF, ancestor + " is no longer an ancestor of " + definer);
    }
    return ancestor;
  }

  static Code resolve(Slice slice, Kind kind, String name) {
    Routine method = kind.method(name);
    return method != null ? codeOf(slice, method) : withoutMethod(slice, kind, name);
  }

  private static Code withoutMethod(Slice slice, Kind kind, String name) {
    String key = Strings.fold(name);
    Code ofServer = slice.vm().serverMessage(key);
    if (ofServer != null) {
      return ofServer;
    }
    NameCache<PublicRead> reads =
        kind.derived(PublicReads.class, k -> new PublicReads(new NameCache<>(slice.world())))
            .byKey();
    PublicRead read = reads.get(key);
    return read != null ? read : reads.put(key, new PublicRead(name));
  }

  /** The method of this name that the first of these objects to have one defines or inherits. */
  static Code inherited(Slice slice, List<WorldObject> starts, String name) {
    for (WorldObject start : starts) {
      slice.charge(1);
      Routine method = start.kind().method(name);
      if (method != null) {
        return codeOf(slice, method);
      }
    }
    throw new CoolError(E_METHODNF, "no parent has a method '" + name + "' to pass to");
  }

  private static Code codeOf(Slice slice, Routine method) {
    return slice.vm().program(method).code();
  }

  @NeverInline
  private static CoolError notFound(
      Slice slice, WorldObject object, String name, @Nullable Slot slot) {
    if (!object.exists()) {
      return noReceiver(object);
    }
    String problem = object + " has no method " + Literals.abbreviate(name, NameCache.LONGEST_NAME);
    if (slot != null && !slot.isPublic()) {
      return new CoolError(E_METHODNF, problem + ", and its variable of that name is not public");
    }
    return slot == null
        ? UnknownName.ofMessage(slice.vm(), object, name, problem)
        : new CoolError(E_METHODNF, problem + ", and its variable of that name takes no arguments");
  }
}
