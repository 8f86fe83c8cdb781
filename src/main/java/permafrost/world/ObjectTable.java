package permafrost.world;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Objects by id. Ids are never reused, so the table is paged and drops the pages that empty. */
final class ObjectTable {
  private static final int PAGE_BITS = 8;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;
  private static final int RECENT_PAGES = 4096;

  private static final class Page {
    final long number;
    final @Nullable WorldObject[] objects = new WorldObject[PAGE_SIZE];

    /**
     * Side by side, so that a snapshot can copy them without visiting a million objects. Null for
     * an object that has changed: storing each new state here would keep the collector busy.
     */
    final @Nullable ObjectState[] committed = new ObjectState[PAGE_SIZE];

    int count;

    Page(long number) {
      this.number = number;
    }
  }

  private final TreeMap<Long, Page> pages = new TreeMap<>();

  /** A direct-mapped cache in front of the tree, which covers a million dense ids. */
  private final @Nullable Page[] recent = new Page[RECENT_PAGES];

  @Nullable WorldObject get(long id) {
    Page page = page(id >> PAGE_BITS);
    return page == null ? null : page.objects[offset(id)];
  }

  /** Adds an object whose id is not in the table. */
  void add(WorldObject object) {
    long number = object.id() >> PAGE_BITS;
    Page page = page(number);
    if (page == null) {
      page = new Page(number);
      pages.put(number, page);
    }
    page.objects[offset(object.id())] = object;
    page.count++;
  }

  @SuppressWarnings("ReferenceEquality") // An object that was brought back shares its old id.
  void remove(WorldObject object) {
    long number = object.id() >> PAGE_BITS;
    Page page = page(number);
    if (page == null || page.objects[offset(object.id())] != object) {
      return;
    }
    page.objects[offset(object.id())] = null;
    if (--page.count == 0) {
      pages.remove(number);
      recent[recentIndex(number)] = null;
    }
  }

  /** Visits the existing objects in order of id. The action must not add or remove any. */
  void forEach(Consumer<WorldObject> action) {
    for (Page page : pages.values()) {
      for (WorldObject object : page.objects) {
        if (object != null && object.exists()) {
          action.accept(object);
        }
      }
    }
  }

  /** Notes the committed state of an object that has just been made or loaded. */
  @SuppressWarnings("ReferenceEquality") // An object that was brought back shares its old id.
  void noteFirstState(WorldObject object) {
    Page page = page(object.id() >> PAGE_BITS);
    if (page != null && page.objects[offset(object.id())] == object) {
      page.committed[offset(object.id())] = object.exists() ? object.state : null;
    }
  }

  void noteChange(WorldObject object) {
    Page page = page(object.id() >> PAGE_BITS);
    if (page != null) {
      page.committed[offset(object.id())] = null;
    }
  }

  /** Only between transactions, when each object's state is its committed one. */
  List<Snapshot.Page> copyCommitted() {
    List<Snapshot.Page> copies = new ArrayList<>(pages.size());
    for (Page page : pages.values()) {
      for (int i = 0; i < PAGE_SIZE; i++) {
        WorldObject object = page.objects[i];
        if (page.committed[i] == null && object != null && object.exists()) {
          page.committed[i] = object.state;
        }
      }
      copies.add(
          new Snapshot.Page(page.number << PAGE_BITS, Arrays.asList(page.committed.clone())));
    }
    return copies;
  }

  /** The objects that are in the table but do not exist. */
  List<WorldObject> absent() {
    List<WorldObject> absent = new ArrayList<>();
    for (Page page : pages.values()) {
      for (int i = 0; i < PAGE_SIZE; i++) {
        WorldObject object = page.objects[i];
        if (object != null && page.committed[i] == null && !object.exists()) {
          absent.add(object);
        }
      }
    }
    return absent;
  }

  /** The existing object with the least id above this one. */
  @Nullable WorldObject after(long id) {
    long next = id + 1;
    Page page = page(next >> PAGE_BITS);
    int start = page == null ? PAGE_SIZE : offset(next);
    long number = next >> PAGE_BITS;
    while (true) {
      for (int i = start; page != null && i < PAGE_SIZE; i++) {
        WorldObject object = page.objects[i];
        if (object != null && object.exists()) {
          return object;
        }
      }
      Map.Entry<Long, Page> higher = pages.higherEntry(number);
      if (higher == null) {
        return null;
      }
      page = higher.getValue();
      number = page.number;
      start = 0;
    }
  }

  private @Nullable Page page(long number) {
    Page page = recent[recentIndex(number)];
    if (page == null || page.number != number) {
      page = pages.get(number);
      if (page != null) {
        recent[recentIndex(number)] = page;
      }
    }
    return page;
  }

  private static int recentIndex(long number) {
    return (int) (number & (RECENT_PAGES - 1));
  }

  private static int offset(long id) {
    return (int) (id & (PAGE_SIZE - 1));
  }
}
