package permafrost.analysis;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Identifier;
import permafrost.value.Strings;
import permafrost.vm.Builtins;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/** Something that a name can stand for. */
public sealed interface Symbol {
  record Local(Identifier declaration) implements Symbol {}

  record Function(Builtins.Declaration declaration) implements Symbol {}

  /**
   * A method, a state or a variable.
   *
   * @param definer for a variable, the furthest ancestor that has it, since a child's own value is
   *     no new variable
   */
  record ObjectMember(Sort sort, WorldObject definer, String key) implements Symbol {
    /** The method that this is, or null if it is none. */
    public @Nullable Routine method() {
      return sort == Sort.METHOD ? definer.members().methods().get(key) : null;
    }
  }

  /** The three sorts of member, which have separate names. */
  enum Sort {
    METHOD,
    STATE,
    VARIABLE;

    public String word() {
      return Strings.fold(name());
    }
  }
}
