/**
 * {@code pull} and {@code push}: both ends of keeping a folder on a programmer's own machine in
 * step with her objects. Whoever uses this package carries its requests and checks the password.
 */
@NullMarked
package permafrost.source.sync;

import org.jspecify.annotations.NullMarked;
