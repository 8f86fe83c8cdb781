package permafrost.source;

import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.WorldObject;

/** The built-ins that give an object's source, size and name. */
public final class ListingBuiltins {
  private ListingBuiltins() {}

  @Builtin(
      doc =
          """
          Returns an object, by default `this`, as source: its variables with their present values,
          and its code as it was typed. Another object must be controlled or published.
          > ("endobject" in decompile()) > 0 => 1
          """)
  public static String decompile(Frame frame, WorldObject object) {
    Definition definition = readable(frame, object, object.state().bytes());
    return Printer.forListing(frame.world(), object).object(object, definition);
  }

  @Builtin
  public static String decompile(Frame frame) {
    return decompile(frame, frame.self());
  }

  @Builtin(
      doc =
          """
          Returns the members of an object as `decompile` has them, which `program_object` takes. With
          a `member` such as "method ring", "state idle", "variable rings" or "verb ring", returns
          just that one, or "" if the object has none of its own.
          > program_object(this, list_members(this)) => {}
          > list_members(this, "method missing") => ""
          """)
  public static String listMembers(Frame frame, WorldObject object, String member) {
    Part part = readable(frame, object, member.length()).get(Strings.fold(member));
    if (part instanceof Part.Field field) {
      frame.slice().charge(Values.footprint(field.value()) + field.comment().length());
    } else if (part != null) {
      frame.slice().charge(Values.size(PartCodec.encode(part)));
    }
    return part == null ? "" : Printer.forListing(frame.world(), object).member(part);
  }

  @Builtin
  public static String listMembers(Frame frame, WorldObject object) {
    Definition definition = readable(frame, object, object.state().bytes());
    return Printer.forListing(frame.world(), object).members(definition);
  }

  @Builtin(
      doc =
          """
          Returns the bytes that an object, by default `this`, counts against its owner's quota.
          Another object must be controlled or published.
          > objsize() > 0 => 1
          """)
  public static long objsize(Frame frame, WorldObject object) {
    frame.requireReadable(object);
    frame.slice().charge(object.shape().size());
    return object.state().bytes();
  }

  @Builtin
  public static long objsize(Frame frame) {
    return objsize(frame, frame.self());
  }

  @Builtin(
      doc =
          """
          Returns the first `$name` that stands for an object, or else the name that the team which
          owns it has for it, such as "$forest.wolf", or else "".
          > system_name(#-1) => ""
          """)
  public static String systemName(Slice slice, ObjId object) {
    slice.charge(slice.world().system().shape().size() / Ticks.ELEMENTS_PER_TICK);
    String name = object.id() > 0 ? slice.world().nameOf(object) : "";
    return name.startsWith("$") ? name : "";
  }

  @Builtin(
      doc =
          """
          Returns the objects that have a `$name`, or a team's name, in order of id.
          > #-1 in named_objects() => 0
          """)
  public static CoolList namedObjects(Slice slice) {
    slice.charge(Definition.ticksFor(slice.world().system().state()));
    return CoolList.copyOf(new SystemNames(slice.world()).objects());
  }

  /** Pays for printing so many bytes of an object, which bounds the text as well. */
  private static Definition readable(Frame frame, WorldObject object, long bytes) {
    frame.requireReadable(object);
    Slice slice = frame.slice();
    slice.charge(Definition.ticksFor(object.state()));
    slice.charge((long) Ticks.LISTING_NAME * slice.world().system().shape().size());
    slice.charge(bytes);
    return Definition.of(object.state());
  }
}
