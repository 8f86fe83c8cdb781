package permafrost.value;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a method that the JIT compiler should call, and not copy into each of its callers: one that
 * is big, or is the rare way out of a small one. The build pads it until HotSpot agrees.
 */
@Target(ElementType.METHOD)
public @interface NeverInline {}
