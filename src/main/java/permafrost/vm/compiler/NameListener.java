package permafrost.vm.compiler;

import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Statement;

/**
 * Hears what the compiler makes of a routine, so that tools need no resolver of their own. It may
 * be told of one name more than once, and not in the order of the text.
 */
public interface NameListener {
  NameListener NONE = new NameListener() {};

  default void statement(Statement statement) {}

  /** Is told of every expression that holds a name, and may be told of others. */
  default void expression(Expr expression) {}

  /** A name stands for the local that was first declared at {@code declaration}. */
  default void local(Identifier name, Identifier declaration) {}

  /** A name stands for a variable of {@code this}, which may not exist. */
  default void variable(Identifier name) {}
}
