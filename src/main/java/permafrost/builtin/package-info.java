/**
 * The built-in functions, a class for each topic. Each function is declared once, with its help.
 */
@NullMarked
package permafrost.builtin;

import org.jspecify.annotations.NullMarked;
