package permafrost.analysis;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Arity;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.world.WorldObject;

/**
 * One name in source, with all that the source says of what it stands for.
 *
 * @param definer the object whose source it is in
 * @param receiver the object that is asked for the name, or null for {@code this}
 * @param arguments how many a call gives
 * @param declaration where a local is declared; for a member, the name itself if it declares it
 */
public record Mention(
    Kind kind,
    Identifier name,
    WorldObject definer,
    @Nullable Expr receiver,
    Arity arguments,
    @Nullable Identifier declaration) {

  /** How a name is looked up. */
  public enum Kind {
    LOCAL,
    FUNCTION,
    /** {@code $name}, a variable of {@code #0}. */
    SYSTEM_NAME,
    /** A name alone, or the one in {@code object.name = value}. */
    VARIABLE,
    STATE,
    /** The name after {@code method}, or at the end of a verb. */
    METHOD,
    MESSAGE,
    /** The word {@code pass}, which has the name of its method. */
    PASS,
    /** A string that names a member to a function, as in {@code isolated(bell, "ring")}. */
    QUOTED
  }

  /** A name with no receiver and no arguments. */
  public static Mention of(Kind kind, Identifier name, WorldObject definer) {
    return new Mention(kind, name, definer, null, Arity.NONE, null);
  }

  /** The name in the declaration of a member. */
  public static Mention declaring(Kind kind, Identifier name, WorldObject definer) {
    return new Mention(kind, name, definer, null, Arity.NONE, name);
  }

  public String key() {
    return name.key();
  }

  public boolean isDeclaration() {
    return name.equals(declaration);
  }

  /** Whether it means what {@code this} has, which a descendant of the definer may supply. */
  boolean dependsOnThis() {
    return switch (kind) {
      case MESSAGE, QUOTED, METHOD, STATE -> receiver == null && !isDeclaration();
      case LOCAL, FUNCTION, SYSTEM_NAME, VARIABLE, PASS -> false;
    };
  }
}
