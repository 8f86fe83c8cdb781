/** Earlier versions of code, and objects that were destroyed lately. */
@NullMarked
package permafrost.source.history;

import org.jspecify.annotations.NullMarked;
