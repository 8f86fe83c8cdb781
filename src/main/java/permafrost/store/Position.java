package permafrost.store;

import java.time.Instant;
import permafrost.store.format.Header;

/**
 * The end of what is durable, where the next commit goes.
 *
 * @param world as in {@link Header}
 * @param generation that of the journal
 * @param bytes the length of the journal
 * @param commit the number of the last commit
 */
record Position(String world, long generation, long bytes, long commit, long nextId) {
  /** The end of a journal that has only its header. */
  static Position after(Header header, long bytes) {
    return new Position(
        header.world(), header.generation(), bytes, header.commit(), header.nextId());
  }

  /** The header of the generation that one more commit, a mark, will lead to. */
  Header successor(Instant time) {
    return new Header(world, generation + 1, commit + 1, time, nextId);
  }
}
