package permafrost.builtin;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import permafrost.task.Fault;
import permafrost.task.Faults;
import permafrost.task.Tracebacks;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.MethodProfile;
import permafrost.vm.SavedFrame;
import permafrost.vm.Slice;
import permafrost.vm.StackInspection;
import permafrost.vm.Suspension;
import permafrost.vm.Traceback;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/** Seeing how code runs: who called it, how it has failed, and where its ticks go. */
public final class DebuggingBuiltins {
  private static final int MOST_FAULTS_LISTED = 100;
  private static final long LONGEST_PROFILE_SECONDS = 3600;
  private static final long MILLIS_PER_SECOND = 1000;

  private DebuggingBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the calls that led to this one, nearest first, back to the start of the task or
          of an isolated call, a hook of `move` or a performed command. Each is a map of `this`,
          `definer`, `method`, `line` and `source`. Where the authority may not read the code, they
          are `#-1`, "" and 0. For debugging: to check rights, use `caller_authority`.
          > typeof(callers()) == LIST => 1
          """)
  public static Suspension callers(Frame frame) {
    Slice slice = frame.slice();
    slice.charge(Ticks.WAIT + (long) Ticks.INSPECT_FRAME * frame.depth());
    return StackInspection.start(
        frame,
        frames ->
            slice.checked(
                Description.list(
                    slice, frames.subList(1, frames.size()), call -> describe(frame, call))));
  }

  private static CoolMap describe(Frame reader, SavedFrame saved) {
    Routine routine = saved.program().routine();
    Traceback.Call call = new Traceback.Call(routine, saved.self(), saved.point().line());
    boolean isOpen = Tracebacks.mayRead(reader.authority(), routine);
    reader.slice().chargeText(isOpen ? routine.source().length() : 0);
    return new Description(reader.slice())
        .put("this", isOpen ? saved.self() : ObjId.NOTHING)
        .put("definer", isOpen ? routine.definer() : ObjId.NOTHING)
        .put("method", isOpen ? routine.name() : "")
        .put("line", isOpen ? call.lineNumber() : 0)
        .put("source", isOpen ? call.sourceLine() : "")
        .build();
  }

  @Builtin(
      doc =
          """
          Returns the latest faults, oldest first, of the code of the authority and her teams, and
          for a wizard of `#0`; or those of one author whose rights she has. Each is a map of `id`,
          `author`, `count`, and of its latest occurrence `time`, `traceback` (a list of lines) and
          `serial`, which grows with each occurrence of any fault.
          > typeof(faults()) == LIST => 1
          """)
  public static CoolList faults(Frame frame, Faults faults) {
    WorldObject authority = frame.authority();
    List<Fault> found = new ArrayList<>(faults.of(authority));
    for (WorldObject team : frame.world().teams().of(authority)) {
      found.addAll(authority.covers(team) ? faults.of(team) : List.of());
    }
    if (authority.isWizard() && !authority.equals(frame.world().system())) {
      found.addAll(faults.of(frame.world().system()));
    }
    return describeAll(frame.slice(), found);
  }

  @Builtin
  public static CoolList faults(Frame frame, Faults faults, WorldObject author) {
    requireRightsOf(frame, author);
    return describeAll(frame.slice(), faults.of(author));
  }

  @Builtin(
      doc =
          """
          Returns the fault with this id as `faults` would, or an empty map if it is no longer kept
          or the authority lacks its author's rights.
          > fault(-1) => []
          """)
  public static CoolMap fault(Frame frame, Faults faults, long id) {
    Fault fault = faults.get(id);
    return fault != null && frame.authority().covers(fault.author())
        ? describe(frame.slice(), fault)
        : CoolMap.EMPTY;
  }

  private static CoolList describeAll(Slice slice, List<Fault> faults) {
    slice.charge(Ticks.LIST_FAULT * (1L + faults.size()));
    List<Fault> latest =
        faults.stream()
            .sorted(Comparator.comparingLong(Fault::serial))
            .skip(Math.max(0, faults.size() - MOST_FAULTS_LISTED))
            .toList();
    return Description.list(slice, latest, fault -> describe(slice, fault));
  }

  private static CoolMap describe(Slice slice, Fault fault) {
    return new Description(slice)
        .put("id", fault.id())
        .put("author", fault.author())
        .put("count", fault.count())
        .put("time", fault.time() / MILLIS_PER_SECOND)
        .put("traceback", Description.list(slice, fault.traceback(), line -> line))
        .put("serial", fault.serial())
        .build();
  }

  @Builtin(
      doc =
          """
          Forgets the faults of an author whose rights the authority has, and returns how many
          there were.
          """)
  public static long clearFaults(Frame frame, Faults faults, WorldObject author) {
    requireRightsOf(frame, author);
    List<Fault> all = faults.of(author);
    frame.slice().charge((long) Ticks.LIST_FAULT * all.size());
    all.forEach(faults::forget);
    return all.size();
  }

  private static void requireRightsOf(Frame frame, WorldObject author) {
    if (!frame.authority().covers(author)) {
      throw new CoolError(E_PERM, "the faults of " + author + " are not yours");
    }
  }

  @Builtin(
      doc =
          """
          Starts to count, from zero and for so many seconds (at most 3,600), the calls and ticks
          of the methods of the authority and her teams, or for a wizard of all methods. With 0,
          stops. Each counted call costs a few ticks more. A restart stops it, and a rollback does
          not. For programmers.
          > profile(0) => 0
          """)
  public static void profile(Frame frame, long seconds) {
    frame.requireRole(Role.PROGRAMMER);
    if (seconds < 0 || seconds > LONGEST_PROFILE_SECONDS) {
      throw new CoolError(
          E_RANGE,
          "profile: seconds must be from 0 to " + LONGEST_PROFILE_SECONDS + ", got " + seconds);
    }
    Slice slice = frame.slice();
    slice.charge(Ticks.SWITCH_PROFILE);
    if (seconds == 0) {
      slice.vm().methodProfile().stop(frame.authority());
    } else {
      slice
          .vm()
          .methodProfile()
          .start(frame.authority(), slice.now() + seconds * MILLIS_PER_SECOND);
    }
  }

  @Builtin(
      doc =
          """
          Returns the time at which the authority's `profile` stops, or 0 if it is not counting.
          > profile_ends() => 0
          """)
  public static long profileEnds(Frame frame) {
    Slice slice = frame.slice();
    return slice.vm().methodProfile().deadlineOf(frame.authority(), slice.now())
        / MILLIS_PER_SECOND;
  }

  @Builtin(
      doc =
          """
          Returns the methods and states that have used the most ticks while `profile` counted, as
          far as the authority may count them. Each is a map of `definer`, `method`, `is_state`,
          `calls` and `ticks`. The ticks include those of uncounted code that it called.
          > top_methods(0) => {}
          """)
  public static CoolList topMethods(Frame frame, int count) {
    Slice slice = frame.slice();
    slice.charge(Ticks.RANK_METHODS);
    return Description.list(
        slice,
        slice.vm().methodProfile().top(frame.authority(), Math.max(0, count)),
        entry -> describe(slice, entry.getKey(), entry.getValue()));
  }

  private static CoolMap describe(
      Slice slice, MethodProfile.Method method, MethodProfile.Usage usage) {
    return new Description(slice)
        .put("definer", method.definer())
        .put("method", method.name())
        .put("is_state", method.form() == Routine.Form.STATE)
        .put("calls", usage.calls())
        .put("ticks", usage.ticks())
        .build();
  }
}
