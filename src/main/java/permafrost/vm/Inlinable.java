package permafrost.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a {@link Builtin} that takes so few instructions that the JIT compiler may copy it into a
 * routine. The build keeps it from doing so with any other.
 */
@Target(ElementType.METHOD)
public @interface Inlinable {}
