/**
 * The public Java API: the engine with no sockets, files or threads of its own. Start at {@link
 * permafrost.embed.Engine}, or for a server, at {@link permafrost.embed.Plugin}.
 */
@NullMarked
package permafrost.embed;

import org.jspecify.annotations.NullMarked;
