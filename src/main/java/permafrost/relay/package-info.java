/**
 * Sessions that are relayed to a world in another process. The {@link permafrost.relay.NearEnd} is
 * where the player's connection is: in a gate, or in her own world while she visits another. The
 * {@link permafrost.relay.FarEnd} is in the world that runs her lines, where each session is a
 * {@link permafrost.net.Link} like a socket's.
 *
 * <p>All sessions between two ends share a {@link permafrost.relay.Trunk} of numbered packets. No
 * packet is sent twice. If one is lost, or the far end is replaced, the near end starts a new trunk
 * and offers each session again. A session's inputs are numbered too, and the near end keeps them
 * until they are confirmed, so each runs once. Output is not kept, so it comes at most once.
 *
 * <p>Time is counted in <i>beats</i>, which each end's owner gives it. A process that was frozen
 * therefore does not take its own absence for the other end's silence.
 *
 * <p>This package has no thread, socket or clock of its own.
 */
@NullMarked
package permafrost.relay;

import org.jspecify.annotations.NullMarked;
