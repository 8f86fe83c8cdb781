package permafrost.store;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.world.ChangeSet;

/**
 * One line of a journal: one or more committed slices, or a mark that changes nothing in the world.
 */
record Commit(ChangeSet changes, Instant time, @Nullable Mark mark) implements Backlog.Entry {
  /** Each mark is a group of its own, and so proves that the group before it was finished. */
  enum Mark {
    /** The journal follows no other, so it is of no use without its snapshot. */
    BEGUN,
    /** The store was closed in good order. */
    CLOSED,
    /** The next generation's journal exists, and has the later commits. */
    CONTINUED;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Commit of(Mark mark, Instant time, long nextId) {
    return new Commit(new ChangeSet(List.of(), List.of(), nextId), time, mark);
  }
}
