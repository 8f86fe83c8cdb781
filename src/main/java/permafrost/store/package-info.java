/**
 * Keeps a world on disk: the journal, snapshots and recovery. {@link permafrost.store.Store} is the
 * way in, and {@code docs/storage.md} gives the format.
 *
 * <p>A data folder holds numbered generations. Snapshot N is the whole world at one moment, and
 * journal N has the commits from that moment until snapshot N + 1.
 */
@NullMarked
package permafrost.store;

import org.jspecify.annotations.NullMarked;
