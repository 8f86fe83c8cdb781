/** Where the log goes, and how its files roll over. */
@NullMarked
package permafrost.server.logs;

import org.jspecify.annotations.NullMarked;
