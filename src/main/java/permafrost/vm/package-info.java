/**
 * What compiled code runs against: call sites, budgets, authority and suspension. The compiler
 * itself is in {@code permafrost.vm.compiler}.
 */
@NullMarked
package permafrost.vm;

import org.jspecify.annotations.NullMarked;
