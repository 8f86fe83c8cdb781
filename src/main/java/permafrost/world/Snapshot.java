package permafrost.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The whole world between two transactions, for another thread to write out. Taking one copies
 * references only.
 *
 * @param objects in order of id
 * @param states the state of each of those objects
 * @param tables the rows of each table, by its name
 */
public record Snapshot(
    List<WorldObject> objects, List<ObjectState> states, Map<String, Rows> tables, long nextId) {

  /** The keys of a table, and the row of each. */
  public record Rows(List<Object> keys, List<Object> rows) {}

  public static Snapshot of(World world) {
    List<WorldObject> objects = new ArrayList<>(world.size());
    List<ObjectState> states = new ArrayList<>(world.size());
    world.forEach(
        object -> {
          objects.add(object);
          states.add(object.state);
        });
    Map<String, Rows> tables = new TreeMap<>();
    for (Table table : world.tables()) {
      Map<Object, Object> rows = table.rows();
      tables.put(
          table.name(), new Rows(new ArrayList<>(rows.keySet()), new ArrayList<>(rows.values())));
    }
    return new Snapshot(objects, states, tables, world.nextId());
  }
}
