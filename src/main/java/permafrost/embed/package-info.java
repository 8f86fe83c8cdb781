/** The public Java API: the engine with no sockets, files or threads of its own. */
@NullMarked
package permafrost.embed;

import org.jspecify.annotations.NullMarked;
