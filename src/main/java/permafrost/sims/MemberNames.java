package permafrost.sims;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import permafrost.lang.Names;

/** Gives each variable and method of one object a COOL name that nothing else has. */
final class MemberNames {
  /** Words that mean something in a method, though COOL does not reserve them. */
  private static final Set<String> SPECIAL =
      Set.of(
          """
          this player caller args argstr dobj prep iobj true false null state any float begin \
          public protected privileged native with author actor simulate init hear \
          allow_leave left entered on_arrive on_leave"""
              .split(" "));

  private final Set<String> coreNames;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> repeats = new HashMap<>();

  MemberNames(Set<String> coreNames) {
    this.coreNames = coreNames;
  }

  /** The key that phrases use for an inherited member. It undoes the prefix of {@link #usual}. */
  static String keyOf(String name) {
    return name.replaceFirst("^own_", "");
  }

  /** The name for a key if no other key has taken it, and so the name that it has in a parent. */
  String usual(String key) {
    String name = Words.identifier(key);
    boolean isFree =
        !Names.isReserved(name) && !SPECIAL.contains(name) && !coreNames.contains(name);
    return isFree ? name : "own_" + name;
  }

  /** Takes the usual name, with a number after it if that has been taken already. */
  String claim(String key) {
    String usual = usual(key);
    String name = usual;
    while (!taken.add(name)) {
      name = usual + "_" + (repeats.merge(usual, 1, Integer::sum) + 1);
    }
    return name;
  }
}
