/** What the store asks of a file system, and how it reports a folder that cannot be used. */
@NullMarked
package permafrost.store.disk;

import org.jspecify.annotations.NullMarked;
