package permafrost.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.value.Ticks;
import permafrost.world.Kind;
import permafrost.world.NameCache;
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

  private static final int BYTES_PER_CHARACTER = 32;

  private final World world;
  private final Kind kind;
  private final List<VerbPattern> own;
  private final int ownNames;
  private final NameCache<List<VerbPattern>> ownByWord;
  private final NameCache<List<VerbPattern>> allByWord;

  private VerbTable(World world, Kind kind) {
    this.world = world;
    this.kind = kind;
    List<Verb> verbs = kind.members().verbs();
    long characters =
        verbs.stream()
            .mapToLong(verb -> verb.names().length() + verb.prepositions().length())
            .sum();
    world.charge(characters);
    world.caches().count(BYTES_PER_CHARACTER * characters);
    ownByWord = new NameCache<>(world);
    allByWord = new NameCache<>(world);
    own = verbs.stream().map(VerbPattern::new).toList();
    ownNames = own.stream().mapToInt(VerbPattern::nameCount).sum();
  }

  private static VerbTable of(World world, WorldObject object) {
    return object.kind().derived(VerbTable.class, kind -> new VerbTable(world, kind));
  }

  /** The verbs of an object, own and then inherited, whose names match a folded word. */
  static List<VerbPattern> matching(World world, WorldObject object, String word) {
    return matching(world, object, word, new HashMap<>());
  }

  /**
   * The same for one of many objects. An ancestor's table may be too big to stay among the caches,
   * and must not be made again for each descendant.
   *
   * @param searched the own matches of each kind, as far as this word has been looked for
   */
  static List<VerbPattern> matching(
      World world, WorldObject object, String word, Map<Kind, List<VerbPattern>> searched) {
    VerbTable table = of(world, object);
    List<VerbPattern> known = table.allByWord.get(word);
    return known != null ? known : table.allByWord.put(word, table.searchAll(word, searched));
  }

  private List<VerbPattern> searchAll(String word, Map<Kind, List<VerbPattern>> searched) {
    List<VerbPattern> found = new ArrayList<>(searchOwn(word));
    world.charge(kind.ancestors().size());
    for (WorldObject ancestor : kind.ancestors()) {
      if (found.size() < MAX_MATCHES && !ancestor.members().verbs().isEmpty()) {
        found.addAll(
            searched.computeIfAbsent(ancestor.kind(), key -> of(world, ancestor).searchOwn(word)));
      }
    }
    return List.copyOf(found);
  }

  private List<VerbPattern> searchOwn(String word) {
    List<VerbPattern> known = ownByWord.get(word);
    if (known != null) {
      return known;
    }
    world.charge(ownNames / Ticks.VERB_NAMES_PER_TICK);
    return ownByWord.put(
        word, own.stream().filter(verb -> verb.matches(word)).limit(MAX_MATCHES).toList());
  }
}
