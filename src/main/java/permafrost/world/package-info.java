/**
 * Objects, inheritance, containment and ownership; the undo log and the change set of a
 * transaction.
 */
@NullMarked
package permafrost.world;

import org.jspecify.annotations.NullMarked;
