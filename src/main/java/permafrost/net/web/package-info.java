/**
 * The web port: the browser client's files, its WebSocket, the world's pages, {@code /health} and
 * {@code /metrics}.
 *
 * <p>A connection starts as HTTP, where {@link permafrost.net.web.Router} answers it. One that
 * upgrades becomes a transport for the same session that telnet feeds, so accounts, limits and
 * authority have no web version of their own.
 */
@NullMarked
package permafrost.net.web;

import org.jspecify.annotations.NullMarked;
