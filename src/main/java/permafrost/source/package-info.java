/** Objects to and from COOL source: loading, printing, and the built-ins that do so. */
@NullMarked
package permafrost.source;

import org.jspecify.annotations.NullMarked;
