/**
 * The records of snapshots and journals, as {@code docs/storage.md} gives them: a writer and a
 * reader for each of lines, objects, members and values, and the checks that tell sound bytes from
 * damage.
 */
@NullMarked
package permafrost.store.format;

import org.jspecify.annotations.NullMarked;
