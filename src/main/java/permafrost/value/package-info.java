/** Numbers, strings, lists, maps, errors and object ids; comparing and printing them. */
@NullMarked
package permafrost.value;

import org.jspecify.annotations.NullMarked;
