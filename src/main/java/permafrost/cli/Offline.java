package permafrost.cli;

import java.io.PrintWriter;
import java.util.List;
import permafrost.account.Accounts;
import permafrost.engine.Budgets;
import permafrost.engine.Machine;
import permafrost.game.Assembly;
import permafrost.source.files.Sources;
import permafrost.task.ManualClock;
import permafrost.task.Outcome;
import permafrost.task.Terminal;
import permafrost.value.Styles;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * A world as a command runs it: assembled as the server does, but with no network and no limit on
 * ticks. Whatever any object echoes is printed, and time passes only while a task is awaited.
 */
final class Offline implements Terminal {
  private final PrintWriter out;
  private final PrintWriter err;
  private final ManualClock clock = new ManualClock(System.currentTimeMillis());
  private final Assembly assembly;
  private boolean isMidLine;

  Offline(World world, Budgets budgets, PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
    assembly = Assembly.offline(world, budgets.withUnlimitedTicks(), clock, this);
    sources().open();
  }

  Assembly assembly() {
    return assembly;
  }

  Machine machine() {
    return assembly.machine();
  }

  Accounts accounts() {
    return assembly.accounts();
  }

  Sources sources() {
    return assembly.sources();
  }

  /** Gives the end of the task whose first slice had this outcome, and ends any unfinished line. */
  Outcome awaitEnd(Outcome first) {
    Outcome end = machine().awaitEnd(first, clock);
    endLine();
    return end;
  }

  /** Ends the line that was last echoed, if it is unfinished. */
  void endLine() {
    if (isMidLine) {
      out.println();
      isMidLine = false;
    }
  }

  @Override
  public boolean isConnected(WorldObject object) {
    return true;
  }

  @Override
  public void write(WorldObject object, String text, boolean endsLine) {
    String shown = Styles.strip(text) + (endsLine ? "\n" : "");
    out.print(shown);
    isMidLine = shown.isEmpty() ? isMidLine : !shown.endsWith("\n");
  }

  @Override
  public void logFault(List<String> traceback) {
    traceback.forEach(err::println);
  }
}
