package permafrost.task;

import permafrost.vm.Failure;

/** How a slice ended. */
public sealed interface Outcome {
  /** The task ended with this value. */
  record Returned(Object value) implements Outcome {}

  /** The task ended, and the slice was undone. */
  record Failed(Failure failure) implements Outcome {}

  /** The slice committed, and the task goes on later. */
  record Waiting(long taskId) implements Outcome {}
}
