package permafrost.store.format;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Strings;
import permafrost.world.World;

/**
 * Reads what {@link ValueWriter} wrote. Equal values mostly come out as one instance, and an
 * object's id as the object itself, so that a loaded world is no bigger than a live one.
 */
public final class ValueReader {
  /** A long list is built in pieces of this many elements, which spares two copies of it. */
  private static final int PIECE = 4096;

  private static final int CACHE_BITS = 13;

  /** Standing in for an object takes a page of the world's table, and a value may name any id. */
  private static final long MAX_STAND_IN = 1 << 24;

  private final LineReader in;
  private final World world;
  private final ValuePool pool;
  private final RecentValues recent = new RecentValues(CACHE_BITS, CACHE_BITS);
  private Map<Long, Object> shared = new HashMap<>();
  private boolean inContents;

  public ValueReader(LineReader in, World world, ValuePool pool) {
    this.in = in;
    this.world = world;
    this.pool = pool;
  }

  /** Ends a line of a journal, after which its shared values can no longer be named. */
  public void forgetShared() {
    if (!shared.isEmpty()) {
      shared = new HashMap<>();
    }
  }

  /** Reads a value, which may be written as a patch to the one that it replaces. */
  Object readChange(@Nullable Object before) throws IOException {
    JsonToken token = in.peek();
    if (token == JsonToken.VALUE_NUMBER_INT) {
      return deduplicated(in.number());
    } else if (token == JsonToken.VALUE_STRING) {
      return pool.pooled(Strings.of(in.text()));
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      return deduplicated(in.real());
    } else if (token == JsonToken.START_ARRAY) {
      return readList();
    }
    in.beginObject();
    Object value = readTagged(in.anyField(), before);
    in.end();
    return value;
  }

  Object read() throws IOException {
    return readChange(null);
  }

  /** Like {@link #readChange}, where each id is that of an object, though maybe a later one. */
  Object readContents(CoolList before) throws IOException {
    inContents = true;
    Object contents = readChange(before);
    inContents = false;
    return contents;
  }

  private Object readTagged(String tag, @Nullable Object before) throws IOException {
    Object value =
        switch (tag) {
          case "obj" -> readId();
          case "map" -> readMap();
          case "err" -> ErrorCode.named(in.text());
          case "shared" -> readShared();
          case "same" -> shared.get(in.number());
          case "patch" -> before == null ? null : patch(before, readList());
          default -> null;
        };
    if (value == null) {
      throw in.damage("it holds a value that means nothing here");
    }
    return value;
  }

  private CoolList readList() throws IOException {
    CoolList list = CoolList.EMPTY;
    CoolList.Builder piece = CoolList.builder();
    in.beginArray();
    while (in.hasMore()) {
      if (piece.add(read()).size() == PIECE) {
        list = list.concat(piece.build());
        piece = CoolList.builder();
      }
    }
    list = list.isEmpty() ? piece.build() : list.concat(piece.build());
    // No two objects have the same contents.
    return inContents ? list : (CoolList) pool.pooled(list);
  }

  private CoolMap readMap() throws IOException {
    CoolMap.Builder map = CoolMap.builder();
    in.beginArray();
    for (int count = 0; in.hasMore(); count++) {
      in.beginArray();
      Object key = read();
      boolean mayBeOfRecord = count < CoolMap.MAX_TEMPLATE_KEYS;
      map.put(mayBeOfRecord && key instanceof String name ? Strings.ofName(name) : key, read());
      in.end();
    }
    return (CoolMap) pool.pooled(map.build());
  }

  private Object readShared() throws IOException {
    long number = in.number();
    in.field("value");
    Object value = read();
    shared.put(number, value);
    return value;
  }

  private Object patch(Object before, CoolList steps) throws Damage {
    try {
      return pool.patched(before, steps);
    } catch (CoolError e) {
      throw in.damage("it holds a patch that does not fit");
    }
  }

  private @Nullable Object readId() throws IOException {
    long number = in.number();
    if (!in.has("world")) {
      return object(number);
    }
    String name = in.text();
    return RemoteId.isWorldName(name) ? deduplicated(RemoteId.of(number, name)) : null;
  }

  private Object object(long id) {
    if (inContents || (id >= 0 && id < Math.min(world.nextId(), MAX_STAND_IN))) {
      return world.reference(id);
    }
    ObjId plain = new ObjId(id);
    ObjId existing = world.find(plain);
    return existing != null ? existing : deduplicated(plain);
  }

  /**
   * For what is small and holds no value: an equal instance that came by lately, or else this one.
   */
  @SuppressWarnings("unchecked") // Whatever is passed here equals only instances of its own class.
  <T> T deduplicated(T value) {
    return (T) recent.deduplicated(value, value.hashCode());
  }
}
