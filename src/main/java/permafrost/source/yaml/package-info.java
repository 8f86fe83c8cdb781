/**
 * Joins YAML objects to a world: finds what each file refers to, installs the COOL that {@link
 * permafrost.sims} makes of it, and writes the text back with its live state.
 *
 * <p>Once installed, a YAML object is an ordinary one. All that sets it apart is a row in a table,
 * which holds its text and which world code cannot reach.
 */
@NullMarked
package permafrost.source.yaml;

import org.jspecify.annotations.NullMarked;
