/**
 * What the names in code stand for, without running it. The compiler tells {@link
 * permafrost.analysis.Mentions} of each name as it resolves it, and {@link
 * permafrost.analysis.Analysis} follows a mention to the members of the world that it can reach.
 * The warnings of a save, {@code @uses} and the editors all rest on those two.
 */
@NullMarked
package permafrost.analysis;

import org.jspecify.annotations.NullMarked;
