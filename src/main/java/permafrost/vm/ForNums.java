package permafrost.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the overload of a {@link Builtin} that takes one or two {@code long}s, and any other that
 * takes as many {@code double}s. Compiled code then treats the function as an operator, which boxes
 * no numbers; so it must have no effects.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ForNums {}
