/** The command line: one class for each command. */
@NullMarked
package permafrost.cli;

import org.jspecify.annotations.NullMarked;
