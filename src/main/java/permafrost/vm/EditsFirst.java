package permafrost.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a built-in that edits its first argument as {@link Edits} do, and returns what they do. So
 * {@code x = function(x, ...)} changes the value of {@code x} in place. Anywhere else, compiled
 * code freezes both the argument and the result.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface EditsFirst {}
