/** The scheduler: slices as transactions, waiting tasks, states and turns. */
@NullMarked
package permafrost.task;

import org.jspecify.annotations.NullMarked;
