package permafrost.task;

import java.util.function.Function;
import permafrost.value.Ticks;
import permafrost.vm.Slice;
import permafrost.vm.Vm;
import permafrost.world.WorldObject;

/**
 * Runs the tasks that messages from other worlds start. They are background work of whoever pays
 * for them, with her share of ticks, her pace and her quota of waiting tasks.
 */
public final class MessageTasks {
  /** Hears how each slice of such a task has ended, in time to write to the same commit. */
  public interface Listener {
    /** The id is 0 for a task that ended without ever needing one. */
    void sliceEnded(long taskId, boolean isFirst, Outcome outcome);
  }

  private final Vm vm;
  private final Slices slices;
  private final DueQueue queue;
  private final Pacing pacing;

  MessageTasks(Vm vm, Slices slices, DueQueue queue, Pacing pacing) {
    this.vm = vm;
    this.slices = slices;
    this.queue = queue;
    this.pacing = pacing;
  }

  public void setListener(Listener listener) {
    slices.setMessageListener(listener);
  }

  /** The time of the {@link SteadyClock} until which a payer who has overspent must wait. */
  public long heldUntil(WorldObject payer) {
    return pacing.backgroundHeldUntil(payer);
  }

  /** False while others who have spent fewer ticks have tasks that are due. */
  public boolean hasTurn(WorldObject payer, long now) {
    return queue.hasTurn(payer, now);
  }

  /** Counts work against a payer's share of ticks. */
  public void charge(WorldObject payer, long ticks) {
    queue.charge(payer, ticks);
  }

  /** Runs the first slice of a task that belongs to the payer, and gives the ticks to charge. */
  public long start(WorldObject payer, WorldObject player, Function<Slice, Object> body) {
    Job job = new Job(Job.Origin.MESSAGE, player, payer);
    job.runInBackgroundFor(payer);
    job.outerPayer = payer;
    slices.run(job, vm.limits().ticks(), body);
    return Ticks.BACKGROUND_SLICE + job.ticksSpent();
  }
}
