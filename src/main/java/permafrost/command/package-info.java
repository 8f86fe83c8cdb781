/** A typed line to words; verb patterns; the dispatcher. */
@NullMarked
package permafrost.command;

import org.jspecify.annotations.NullMarked;
