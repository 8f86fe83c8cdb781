package permafrost.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.world.Kind;
import permafrost.world.WorldObject;

/** The verbs of one kind of object, and which of them each lately typed word matches. */
final class VerbTable {
  /** No real object has this many verbs for one word, and each would be a slice. */
  private static final int MAX_MATCHES = 16;

  private static final int MAX_WORDS = 128;

  private final Kind kind;
  private final List<VerbPattern> own;
  private final Map<String, List<VerbPattern>> ownByWord = new HashMap<>();
  private final Map<String, List<VerbPattern>> allByWord = new HashMap<>();

  private VerbTable(Kind kind) {
    this.kind = kind;
    this.own = kind.members().verbs().stream().map(VerbPattern::new).toList();
  }

  private static VerbTable of(WorldObject object) {
    return object.kind().derived(VerbTable.class, VerbTable::new);
  }

  /** The verbs of an object, own and then inherited, whose names match a folded word. */
  static List<VerbPattern> matching(WorldObject object, String word) {
    VerbTable table = of(object);
    List<VerbPattern> known = table.allByWord.get(word);
    return known != null ? known : remember(table.allByWord, word, table.searchAll(word));
  }

  private List<VerbPattern> searchAll(String word) {
    List<VerbPattern> found = new ArrayList<>(searchOwn(word));
    for (WorldObject ancestor : kind.ancestors()) {
      if (found.size() < MAX_MATCHES && !ancestor.members().verbs().isEmpty()) {
        found.addAll(of(ancestor).searchOwn(word));
      }
    }
    return List.copyOf(found);
  }

  private List<VerbPattern> searchOwn(String word) {
    List<VerbPattern> known = ownByWord.get(word);
    if (known != null) {
      return known;
    }
    return remember(
        ownByWord,
        word,
        own.stream().filter(verb -> verb.matches(word)).limit(MAX_MATCHES).toList());
  }

  private static List<VerbPattern> remember(
      Map<String, List<VerbPattern>> cache, String word, List<VerbPattern> verbs) {
    if (cache.size() == MAX_WORDS) {
      cache.clear();
    }
    if (word.length() <= Kind.MAX_CACHED_NAME) {
      cache.put(word, verbs);
    }
    return verbs;
  }
}
