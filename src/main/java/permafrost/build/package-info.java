/** Steps of the build. The jar leaves them out. */
@NullMarked
package permafrost.build;

import org.jspecify.annotations.NullMarked;
