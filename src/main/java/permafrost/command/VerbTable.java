package permafrost.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.world.Kind;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The verbs of one kind of object, and which of them each lately typed word matches. World code can
 * make these caches miss at will, so a running task pays for filling them.
 */
final class VerbTable {
  /** No real object has this many verbs for one word, and each would be a slice. */
  private static final int MAX_MATCHES = 16;

  private static final int MAX_WORDS = 128;

  private static final int NAMES_PER_TICK = 2;

  private final World world;
  private final Kind kind;
  private final List<VerbPattern> own;
  private final int ownNames;
  private final Map<String, List<VerbPattern>> ownByWord = new HashMap<>();
  private final Map<String, List<VerbPattern>> allByWord = new HashMap<>();

  private VerbTable(World world, Kind kind) {
    this.world = world;
    this.kind = kind;
    List<Verb> verbs = kind.members().verbs();
    world.charge(
        verbs.stream()
            .mapToLong(verb -> verb.names().length() + verb.prepositions().length())
            .sum());
    own = verbs.stream().map(VerbPattern::new).toList();
    ownNames = own.stream().mapToInt(VerbPattern::nameCount).sum();
  }

  private static VerbTable of(World world, WorldObject object) {
    return object.kind().derived(VerbTable.class, kind -> new VerbTable(world, kind));
  }

  /** The verbs of an object, own and then inherited, whose names match a folded word. */
  static List<VerbPattern> matching(World world, WorldObject object, String word) {
    VerbTable table = of(world, object);
    List<VerbPattern> known = table.allByWord.get(word);
    return known != null ? known : remember(table.allByWord, word, table.searchAll(word));
  }

  private List<VerbPattern> searchAll(String word) {
    List<VerbPattern> found = new ArrayList<>(searchOwn(word));
    world.charge(kind.ancestors().size());
    for (WorldObject ancestor : kind.ancestors()) {
      if (found.size() < MAX_MATCHES && !ancestor.members().verbs().isEmpty()) {
        found.addAll(of(world, ancestor).searchOwn(word));
      }
    }
    return List.copyOf(found);
  }

  private List<VerbPattern> searchOwn(String word) {
    List<VerbPattern> known = ownByWord.get(word);
    if (known != null) {
      return known;
    }
    world.charge(ownNames / NAMES_PER_TICK);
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
