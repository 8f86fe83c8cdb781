package permafrost.task;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import permafrost.value.Styles;
import permafrost.vm.Failure;
import permafrost.vm.Traceback;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Puts a failure into words for someone who can mend it. */
public final class Tracebacks {
  private static final int INNER_LINES = 14;
  private static final int OUTER_LINES = 6;
  private static final int MAX_TEXT = 300;
  private static final String ELLIPSIS = "... and ";

  private Tracebacks() {}

  /** The lines of a traceback. Source is shown only where the reader could list it. */
  public static List<String> render(World world, Failure failure, WorldObject reader) {
    List<String> lines = new ArrayList<>(heading(failure));
    String lead = "  in ";
    for (String frame : frames(failure, call -> describe(world, call, reader))) {
      lines.add((frame.startsWith(ELLIPSIS) ? "  " : lead) + frame);
      lead = "  from ";
    }
    return lines;
  }

  /** The frames of a traceback for another world, which is shown no source. */
  public static List<String> places(World world, Failure failure) {
    return frames(failure, call -> placeOf(world, call));
  }

  /** Describing a call reads through its source, so it is done only for those that are shown. */
  private static List<String> frames(Failure failure, Function<Traceback.Call, String> describe) {
    List<Supplier<String>> frames = new ArrayList<>();
    failure.remotePlaces().forEach(place -> frames.add(() -> place));
    List<Traceback.Call> calls = withoutEvalCommand(failure.calls());
    int next = 0;
    while (next < calls.size()) {
      Traceback.Call call = calls.get(next);
      int first = next;
      do {
        next++;
      } while (next < calls.size() && isSamePlace(call, calls.get(next)));
      int repeats = next - first - 1;
      frames.add(() -> describe.apply(call));
      if (repeats > 0) {
        frames.add(() -> ELLIPSIS + repeats + " more of the same");
      }
    }
    if (frames.size() > INNER_LINES + OUTER_LINES + 1) {
      List<Supplier<String>> middle = frames.subList(INNER_LINES, frames.size() - OUTER_LINES);
      String summary = ELLIPSIS + middle.size() + " more lines";
      middle.clear();
      middle.add(() -> summary);
    }
    return frames.stream().map(Supplier::get).toList();
  }

  /**
   * The error and its message, and perhaps what to try: for E_PERM, that takes a line of its own.
   */
  static List<String> heading(Failure failure) {
    String error = failure.code() + ": " + shortened(failure.message());
    String hint = failure.hint().get();
    if (hint == null) {
      return List.of(error);
    }
    return failure.code() == E_PERM
        ? List.of(error, "  " + hint)
        : List.of(error + "; " + shortened(hint));
  }

  /** A player's own command that only handed her line to {@code eval} tells her nothing. */
  private static List<Traceback.Call> withoutEvalCommand(List<Traceback.Call> calls) {
    int last = calls.size() - 1;
    boolean isEvalCommand =
        last > 0
            && calls.get(last).self().isPlayer()
            && calls.get(last - 1).routine().form() == Routine.Form.EVALUATION
            && calls.get(last).routine().form() == Routine.Form.METHOD;
    return isEvalCommand ? calls.subList(0, last) : calls;
  }

  private static boolean isSamePlace(Traceback.Call a, Traceback.Call b) {
    return a.routine().equals(b.routine()) && a.line() == b.line();
  }

  private static String describe(World world, Traceback.Call call, WorldObject reader) {
    String place = placeOf(world, call);
    return mayRead(reader, call.routine()) ? place + ": " + shortened(call.sourceLine()) : place;
  }

  private static String placeOf(World world, Traceback.Call call) {
    String place = call.place(world);
    if (!call.self().equals(call.routine().definer())) {
      place += " (this is " + call.self() + ")";
    }
    return place + ", line " + call.lineNumber();
  }

  /** Whether the source of a routine is open to this authority. */
  public static boolean mayRead(WorldObject reader, Routine routine) {
    WorldObject definer = routine.definer();
    return definer.status().published()
        || reader.controls(definer)
        || reader.equals(routine.author());
  }

  /** One line of plain text, since world code chose it and it may go to a log. */
  public static String shortened(String text) {
    String start = text.length() <= MAX_TEXT ? text : text.substring(0, MAX_TEXT) + "...";
    return Styles.strip(start).replace('\n', ' ');
  }
}
