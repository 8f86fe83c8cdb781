package permafrost.sims;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import permafrost.value.ObjId;

/**
 * Another object that a phrase names, such as the cellar in "move the player to the cellar".
 *
 * @param object the thing or the room; for an exit, the room that it leads from
 * @param hasVariable whether it has, or may inherit, a variable of some name
 */
public record Referent(Kind kind, ObjId object, Predicate<String> hasVariable) {
  /** What a referent can be. */
  public enum Kind {
    THING,
    ROOM,
    EXIT
  }

  /** Finds what a noun means to one object. */
  public interface Finder {
    /** The referents of these kinds that fit a key best: none, one, or several that fit alike. */
    List<Referent> find(String noun, Set<Kind> kinds);
  }

  /** The key under which an object's {@code referents} map holds what a noun means. */
  public static String keyFor(String noun, Kind kind) {
    return (kind == Kind.EXIT ? "exit " : "") + Words.spoken(noun);
  }
}
