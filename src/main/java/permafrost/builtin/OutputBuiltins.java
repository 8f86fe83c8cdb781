package permafrost.builtin;

import static permafrost.value.ErrorCode.E_ARGTYPE;

import permafrost.task.PlayerOutput;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Inlinable;
import permafrost.vm.Interpolation;
import permafrost.vm.Locals;
import permafrost.vm.Slice;
import permafrost.world.WorldObject;

/** Sending text. */
public final class OutputBuiltins {
  private OutputBuiltins() {}

  @Builtin(
      doc =
          """
          Sends `text` and a line end to the connection of `this`, or of a player whom the
          authority controls. Nothing is sent if there is none, or if the slice is undone.
          """)
  @Inlinable
  public static void echo(Frame frame, PlayerOutput output, String text) {
    send(frame, output, frame.self(), text, true);
  }

  @Builtin
  public static void echo(Frame frame, PlayerOutput output, String text, Object player) {
    send(frame, output, recipient(frame, player), text, true);
  }

  @Builtin(doc = "Like `echo`, with no line end.")
  public static void echon(Frame frame, PlayerOutput output, String text) {
    send(frame, output, frame.self(), text, false);
  }

  @Builtin
  public static void echon(Frame frame, PlayerOutput output, String text, Object player) {
    send(frame, output, recipient(frame, player), text, false);
  }

  @Builtin(
      doc =
          """
          Returns `text` with each `%name` or `%name%` replaced by the text of the local variable
          `name`, or by nothing if there is none. A capital first letter capitalises the text,
          and `%%` is a percent sign.
          > psub("100%% of %nobody") => "100% of "
          """)
  public static String psub(Slice slice, Locals locals, String text) {
    StringBuilder result = new StringBuilder();
    int next = 0;
    for (int percent = text.indexOf('%'); percent >= 0; percent = text.indexOf('%', next)) {
      result.append(text, next, percent);
      int end = percent + 1;
      while (end < text.length() && isNamePart(text.charAt(end))) {
        end++;
      }
      boolean isClosed = text.startsWith("%", end);
      if (end > percent + 1) {
        result.append(textOfLocal(slice, locals, text.substring(percent + 1, end)));
      } else if (isClosed) {
        result.append('%');
      }
      slice.charge(2 + locals.count() / 4);
      slice.reserve(result.length());
      next = isClosed ? end + 1 : end;
    }
    return result.append(text, next, text.length()).toString();
  }

  private static boolean isNamePart(char character) {
    return character < 128 && Character.isLetterOrDigit(character);
  }

  private static String textOfLocal(Slice slice, Locals locals, String name) {
    Object value = locals.get(name);
    String text = value == null ? "" : Interpolation.interpolate(slice, value).toString();
    return Character.isUpperCase(name.charAt(0)) ? CaseBuiltins.capitalize(text) : text;
  }

  /** A connection is named by its player or, where COOL 2.2 had a descriptor, by her number. */
  private static WorldObject recipient(Frame frame, Object player) {
    if (!(player instanceof ObjId || player instanceof Long)) {
      throw new CoolError(E_ARGTYPE, "player must be an obj, got " + Values.describe(player));
    }
    WorldObject found = frame.world().find(player instanceof Long id ? new ObjId(id) : player);
    WorldObject recipient = found == null ? frame.world().nobody() : found;
    frame.requireSelfOrControl(recipient);
    return recipient;
  }

  private static void send(
      Frame frame, PlayerOutput output, WorldObject to, String text, boolean endsLine) {
    frame.slice().charge(Ticks.OUTPUT_LINE);
    output.send(frame.slice(), to, text, endsLine);
  }
}
