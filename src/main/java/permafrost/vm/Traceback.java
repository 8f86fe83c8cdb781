package permafrost.vm;

import java.util.ArrayList;
import java.util.List;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The frames that one exception has left, innermost first. */
public final class Traceback {
  /** A frame, and the line that it had reached, counted from the start of its routine's source. */
  public record Call(Routine routine, WorldObject self, int line) {
    /** The line as its author knows it. */
    public int lineNumber() {
      return routine.firstLine() + line - 1;
    }

    /** The routine, as a traceback names it. */
    public String place(World world) {
      return switch (routine.form()) {
        case METHOD -> world.nameOf(routine.definer()) + "." + routine.name();
        case STATE -> "state " + routine.name() + " of " + world.nameOf(routine.definer());
        case EVALUATION -> "eval";
      };
    }

    /** A SourceText would index the whole source, for each frame of each traceback. */
    public String sourceLine() {
      String source = routine.source();
      int start = 0;
      for (int passed = 1; passed < line; passed++) {
        start = source.indexOf('\n', start) + 1;
        if (start == 0) {
          return "";
        }
      }
      int end = source.indexOf('\n', start);
      return source.substring(start, end < 0 ? source.length() : end).strip();
    }
  }

  private final Throwable thrown;
  final List<Call> calls = new ArrayList<>();

  Traceback(Throwable thrown) {
    this.thrown = thrown;
  }

  @SuppressWarnings("ReferenceEquality") // It is about this very throw.
  boolean belongsTo(Throwable other) {
    return thrown == other;
  }

  void add(Call call) {
    calls.add(call);
  }
}
