/**
 * Connections, whatever they speak. A protocol is a Netty pipeline that decodes {@link Input} and
 * {@link Client} messages, encodes {@link Output.Batch}, and ends in the session that {@link
 * Network#newSession} makes. The world sees only a {@link Link}.
 */
@NullMarked
package permafrost.net;

import org.jspecify.annotations.NullMarked;
