/**
 * Syntax tree to bytecode, in three passes. Lowering resolves names and flattens a routine into
 * steps, so that nothing is on the operand stack across a call that may wait. Typing finds the
 * locals that only ever hold a num. The emitter writes one hidden class.
 *
 * <p>The passes know no operator's meaning: each is a static method in {@code permafrost.vm}, bound
 * by its Java signature just as a built-in is.
 */
@NullMarked
package permafrost.vm.compiler;

import org.jspecify.annotations.NullMarked;
