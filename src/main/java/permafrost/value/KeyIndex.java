package permafrost.value;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The index of a map, from key to position: a hash trie made of {@link Trie} nodes. It is as
 * immutable as the map, so any number of versions can each be extended at the same low cost.
 *
 * <p>The first levels branch on a quick hash, which for a short string is the one that Java caches.
 * Players can make those collide, so the levels below branch on hashes with a secret seed. There
 * are as many of those as it takes to part two keys. A slot holds a short chain of entries before
 * it needs a node, but never two of one quick hash, so only one key is ever compared.
 */
final class KeyIndex {
  static final long ABSENT = -1;

  private static final int QUICK_LEVELS = Integer.SIZE / Trie.BITS;
  private static final long SEED = new SplittableRandom().nextLong();

  /** Multiplying by 2^32 over the golden ratio spreads similar hashes over the top bits. */
  private static final int SPREAD = 0x9E3779B9;

  private static final int LONGEST_CHAIN = 3;

  private record Entry(Object key, int hash, long position, @Nullable Entry next) {
    Entry before(@Nullable Entry rest) {
      return new Entry(key, hash, position, rest);
    }
  }

  private KeyIndex() {}

  /** Like {@link #find}, but quicker for a key that is there. */
  static long findLikely(Object[] root, Object key) {
    if (key instanceof String text && text.length() <= Strings.SHORT) {
      // Most keys are in lower case already. Guessing so finds them without reading them twice.
      Entry entry = candidate(root, key, text.hashCode() * SPREAD);
      if (entry != null && text.equals(entry.key)) {
        return entry.position;
      }
    }
    return find(root, key, quickHash(key));
  }

  /** The position of the key that is {@code ==} to this one, or {@link #ABSENT}. */
  static long find(Object[] root, Object key, int hash) {
    Entry entry = candidate(root, key, hash);
    return entry != null && Values.equal(key, entry.key) ? entry.position : ABSENT;
  }

  /** The one entry that could be this key's. */
  private static @Nullable Entry candidate(Object[] root, Object key, int hash) {
    Object slot = Trie.slot(root, branch(key, hash, 0));
    for (int level = 1; slot != null && !(slot instanceof Entry); level++) {
      slot = Trie.slot((Object[]) slot, branch(key, hash, level));
    }
    Entry entry = (Entry) slot;
    while (entry != null && entry.hash != hash) {
      entry = entry.next;
    }
    return entry;
  }

  /** Adds a key that is not there yet. */
  static Object[] add(
      Object[] root, Object key, int hash, long position, @Nullable EditToken token) {
    return add(root, 0, new Entry(key, hash, position, null), token);
  }

  private static Object[] add(Object[] node, int level, Entry entry, @Nullable EditToken token) {
    int index = branch(entry.key, entry.hash, level);
    Object slot = Trie.slot(node, index);
    Object item;
    if (slot instanceof Object[] child) {
      item = add(child, level + 1, entry, token);
    } else if (hasRoom((Entry) slot, entry.hash)) {
      item = entry.next == slot ? entry : entry.before((Entry) slot);
    } else {
      Object[] child = add(Trie.EMPTY, level + 1, entry, token);
      for (Entry rival = (Entry) slot; rival != null; rival = rival.next) {
        child = add(child, level + 1, rival, token);
      }
      item = child;
    }
    return Trie.withSlot(node, index, item, token);
  }

  private static boolean hasRoom(@Nullable Entry chain, int hash) {
    int length = 0;
    for (Entry entry = chain; entry != null; entry = entry.next) {
      if (entry.hash == hash || ++length == LONGEST_CHAIN) {
        return false;
      }
    }
    return true;
  }

  /** Removes a key that is there. */
  static Object[] remove(Object[] root, Object key, @Nullable EditToken token) {
    Object[] rest = remove(root, 0, key, quickHash(key), token);
    return rest == null ? Trie.EMPTY : rest;
  }

  private static Object @Nullable [] remove(
      Object[] node, int level, Object key, int hash, @Nullable EditToken token) {
    int index = branch(key, hash, level);
    Object rest =
        node[index] instanceof Object[] child
            ? remove(child, level + 1, key, hash, token)
            : unchain((Entry) node[index], hash);
    return rest == null
        ? Trie.withoutSlot(node, index, token)
        : Trie.withSlot(node, index, rest, token);
  }

  private static @Nullable Entry unchain(Entry chain, int hash) {
    return chain.hash == hash || chain.next == null
        ? chain.next
        : chain.before(unchain(chain.next, hash));
  }

  private static int branch(Object key, int hash, int level) {
    int bits =
        level < QUICK_LEVELS
            ? hash >>> (Integer.SIZE - Trie.BITS * (level + 1))
            : (int) secretHash(key, mix(SEED, level));
    return bits & Trie.MASK;
  }

  static int quickHash(Object key) {
    if (key instanceof String text && text.length() <= Strings.SHORT) {
      return Strings.foldedHash(text) * SPREAD;
    }
    return (int) (key instanceof ObjId id ? idHash(id, ~SEED) : secretHash(key, SEED));
  }

  /** A hash that is the same for values that are {@code ==}, and takes in all that parts others. */
  private static long secretHash(Object value, long seed) {
    if (value instanceof Long number) {
      return mix(seed, number);
    } else if (value instanceof Double real && Values.equal(real, real.longValue())) {
      return mix(seed, real.longValue());
    }
    Type type = Type.of(value);
    long hash = mix(~seed, type.name().hashCode());
    return switch (type) {
      case STR -> textHash(Strings.fold(value.toString()), hash);
      case LIST -> listHash((CoolList) value, hash);
      case MAP -> mapHash((CoolMap) value, hash);
      case OBJ -> idHash((ObjId) value, hash);
      case FLOAT -> mix(hash, Double.doubleToLongBits((Double) value));
      default -> mix(hash, value.hashCode());
    };
  }

  private static long idHash(ObjId id, long seed) {
    RemoteId remote = id.remote();
    return remote == null
        ? mix(seed, id.id())
        : textHash(remote.world(), mix(seed, remote.number()));
  }

  private static long textHash(String text, long seed) {
    long hash = seed;
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long listHash(CoolList list, long seed) {
    long hash = seed;
    for (Object element : list) {
      hash = mix(hash, secretHash(element, seed));
    }
    return hash;
  }

  /** A sum, because the order of its keys does not make a map unequal to another. */
  private static long mapHash(CoolMap map, long seed) {
    long hash = seed;
    for (long at = map.next(0); at != Trie.END; at = map.next(at + 1)) {
      hash += secretHash(map.valueAt(at), secretHash(map.keyAt(at), seed));
    }
    return hash;
  }

  /** Takes a word into a hash, with the finaliser of MurmurHash3. */
  private static long mix(long hash, long word) {
    long bits = hash ^ word;
    bits = (bits ^ (bits >>> 33)) * 0xFF51AFD7ED558CCDL;
    bits = (bits ^ (bits >>> 33)) * 0xC4CEB9FE1A85EC53L;
    return bits ^ (bits >>> 33);
  }
}
