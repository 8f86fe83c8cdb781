/**
 * A connection to a NATS broker, which carries bytes between named parties and may lose them. It
 * knows nothing of worlds or of what the bytes mean.
 */
@NullMarked
package permafrost.broker;

import org.jspecify.annotations.NullMarked;
