/**
 * A world to and from folders of source. {@link permafrost.source.files.Sources} is the way in.
 *
 * <ul>
 *   <li>Out: {@code Exporter} prints each object with a {@code Seal}, into an {@code ExportFolder}.
 *   <li>In: {@code Importer} has a {@code Roster} match declarations to objects, and merges each as
 *       an {@code Arrival} against what {@code Bases} remembers. Its files come from the command
 *       line, {@code ImportBuiltins}, a {@code Watcher} or a {@code Bundle} in the jar.
 * </ul>
 */
@NullMarked
package permafrost.source.files;

import org.jspecify.annotations.NullMarked;
