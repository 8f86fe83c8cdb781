package permafrost.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method a built-in function of COOL. Its Java signature gives the name (in
 * snake case), the arity and the type checks; see {@link Signature}. Optional arguments are
 * overloads of different arity.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Builtin {
  /**
   * The reference and the in-game help, given on one overload. Each line of the form {@code >
   * EXPRESSION => LITERAL} or {@code > EXPRESSION raises E_NAME} runs as a test.
   */
  String doc() default "";
}
