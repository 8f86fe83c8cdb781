/**
 * The running server. {@link Game} is all that happens on the world thread, and has no threads or
 * sockets of its own; {@link WorldLoop} drives it, and {@link Server} wires it to the store and the
 * network.
 */
@NullMarked
package permafrost.server;

import org.jspecify.annotations.NullMarked;
