package permafrost.builtin;

import static permafrost.value.ErrorCode.E_RANGE;

import permafrost.task.Scheduler;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Builtins;
import permafrost.vm.Frame;
import permafrost.vm.Slice;

/** The world as a whole, and the built-ins themselves. */
public final class WorldBuiltins {
  private WorldBuiltins() {}

  @Builtin(
      doc =
          """
          Returns a map of how many `objects` and waiting `tasks` there are, and the `next_id`.
          > world_stats()["tasks"] => 0
          """)
  public static CoolMap worldStats(Slice slice, Scheduler scheduler) {
    return new Description(slice)
        .put("objects", slice.world().size())
        .put("tasks", scheduler.waiting().size())
        .put("next_id", slice.world().nextId())
        .build();
  }

  @Builtin(
      doc =
          """
          Returns the objects that have lately used the most time, each as `{object, ticks}`. The
          ticks are sampled, and count for the object that a task was started on or that was
          called in isolation. Only for a wizard.
          > top_objects(0) => {}
          """)
  public static CoolList topObjects(Frame frame, int count) {
    frame.requireWizard();
    frame.slice().charge(Ticks.RANK_OBJECTS);
    return Description.list(
        frame.slice(),
        frame.slice().vm().profile().top(Math.max(0, count)),
        entry -> CoolList.of(entry.getKey(), entry.getValue()));
  }

  @Builtin(
      doc =
          """
          Returns the names of all the built-in functions, in order.
          > builtins()[1] => "abs"
          """)
  public static CoolList builtins(Slice slice) {
    return Description.list(slice, slice.vm().builtins().all(), Builtins.Declaration::name);
  }

  @Builtin(
      doc =
          """
          Returns the help for a built-in function: a line for each way to call it, and then its
          description. Raises E_RANGE if there is no such function.
          > builtin_help("servers")[1..9] => "servers()"
          """)
  public static String builtinHelp(Slice slice, String name) {
    Builtins.Declaration builtin = slice.vm().builtins().find(Strings.fold(name));
    if (builtin == null) {
      throw new CoolError(E_RANGE, "there is no built-in named " + Values.describe(name));
    }
    slice.charge(Ticks.BUILTIN_HELP);
    return String.join("\n", builtin.usages()) + "\n" + builtin.doc().strip();
  }
}
