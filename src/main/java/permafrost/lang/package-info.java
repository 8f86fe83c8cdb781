/** COOL text to syntax tree, and the diagnostics for text that is wrong. */
@NullMarked
package permafrost.lang;

import org.jspecify.annotations.NullMarked;
