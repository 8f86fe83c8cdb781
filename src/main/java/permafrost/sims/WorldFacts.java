package permafrost.sims;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import permafrost.lang.Arity;
import permafrost.value.Type;

/**
 * What must be known of the world to translate one object: what it inherits, and which other
 * objects its phrases can speak of. Names are in lower case.
 *
 * @param coreNames the variables and methods that the core gives every YAML object. They mean
 *     something to the core, so an author's state or method of the same name is given another.
 * @param variables those that it inherits and that phrases may use
 * @param methods those that it inherits and that phrases may call
 * @param simulatingParents the parents that have a {@code simulate}, as COOL text
 * @param isPortable whether a parent that it names can be picked up
 * @param neighbours whether another known object goes by a noun and has a variable of some name
 * @param referents finds the objects that its phrases move, give, open and so on
 */
public record WorldFacts(
    Set<String> coreNames,
    Map<String, InheritedVariable> variables,
    Map<String, Arity> methods,
    List<String> simulatingParents,
    boolean isPortable,
    BiPredicate<String, String> neighbours,
    Referent.Finder referents) {
  /** The core's own flags, which are plain state to a YAML author wherever she writes them. */
  public static final List<String> CORE_FLAGS = List.of("lit", "open", "locked");

  /**
   * A variable of a parent.
   *
   * @param value what a new child starts from
   * @param isState whether it is state of a YAML parent, of which each child keeps its own copy
   */
  public record InheritedVariable(Type type, Object value, boolean isState) {}
}
