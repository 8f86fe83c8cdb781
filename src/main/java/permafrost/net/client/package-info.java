/**
 * The HTTP client behind {@code http_request}. It has a thread of its own, so neither a handshake
 * nor a flood from a web server delays the players' sockets.
 */
@NullMarked
package permafrost.net.client;

import org.jspecify.annotations.NullMarked;
