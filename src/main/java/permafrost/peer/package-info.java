/**
 * Durable links to other worlds. A <i>peer</i> is a world at the other end of a link.
 *
 * <p>A {@link permafrost.peer.Message} is a numbered row of the sender's {@link
 * permafrost.peer.Outbox}, and so part of a commit. Messages travel in {@link
 * permafrost.peer.Packet}s, which leave only after a sync and may be lost. The receiver's {@link
 * permafrost.peer.Inbox} commits each message's number together with its effects, and the next
 * packet back says so; only then is the row removed. Each message thus runs once and in order,
 * whoever is killed meanwhile.
 *
 * <p>A <i>run</i> is one life of a server, from start to stop, and has a random id. Each message
 * keeps the run that made it, which shows when a world has been restored or copied: a {@link
 * permafrost.peer.Fork}.
 *
 * <p>This package has no thread, socket or clock of its own.
 */
@NullMarked
package permafrost.peer;

import org.jspecify.annotations.NullMarked;
