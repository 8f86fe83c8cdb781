/**
 * Tests of a world. A {@link Transcript} says what players type and see, and a {@link Playback}
 * plays it on a {@link Stage}: the server's own game, with no sockets and a virtual clock.
 */
@NullMarked
package permafrost.transcript;

import org.jspecify.annotations.NullMarked;
