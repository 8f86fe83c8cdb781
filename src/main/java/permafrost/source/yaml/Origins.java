package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import permafrost.sims.ObjectFile;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The {@link Origin} of every YAML object in a world, as they stand during one import or export.
 */
final class Origins {
  static final String TABLE = "yaml";

  private static final Pattern UNSAFE_IN_PATH = Pattern.compile("[^a-z0-9_-]+");
  private static final Pattern WINDOWS_DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d");
  private static final int MAX_NAME_LENGTH = 60;

  private final Table table;
  private final Map<WorldObject, Origin> living = new LinkedHashMap<>();
  private final Map<String, List<WorldObject>> byId = new HashMap<>();
  private final Map<String, WorldObject> byFile = new HashMap<>();

  private final Map<String, Origin> destroyed = new HashMap<>();

  /** Destroyed objects are here too, since they can be brought back. */
  private final Map<String, Long> byPath = new HashMap<>();

  Origins(World world) {
    table = world.table(TABLE);
    new TreeMap<>(table.rows())
        .forEach(
            (id, row) -> {
              Origin origin = Origin.of((CoolMap) row);
              WorldObject object = world.find(new ObjId((Long) id));
              byPath.put(origin.path(), (Long) id);
              if (object != null) {
                index(object, origin);
              } else {
                destroyed.put(origin.path(), origin);
                destroyed.put(origin.file(), origin);
              }
            });
  }

  private void index(WorldObject object, Origin origin) {
    living.put(object, origin);
    byId.computeIfAbsent(ObjectFile.key(origin.id()), id -> new ArrayList<>()).add(object);
    byFile.put(origin.file(), object);
    byPath.put(origin.path(), object.id());
  }

  /** In order of id. */
  Map<WorldObject, Origin> all() {
    return living;
  }

  @Nullable Origin of(WorldObject object) {
    return living.get(object);
  }

  List<WorldObject> withId(String id) {
    return byId.getOrDefault(ObjectFile.key(id), List.of());
  }

  @Nullable WorldObject readFrom(String file) {
    return file.isEmpty() ? null : byFile.get(file);
  }

  /** The origin of a destroyed object, by its path in an export or by the file it was read from. */
  @Nullable Origin destroyed(String pathOrFile) {
    return pathOrFile.isEmpty() ? null : destroyed.get(pathOrFile);
  }

  void put(WorldObject object, Origin origin) {
    if (!origin.equals(living.get(object))) {
      table.put(object.id(), origin.toRow());
      index(object, origin);
    }
  }

  /** Drops the rows of destroyed objects under a folder, so that they cannot pile up. */
  void forgetDestroyed(String folder, World world) {
    byPath
        .entrySet()
        .removeIf(
            entry -> {
              boolean isDead =
                  entry.getKey().startsWith(folder)
                      && world.find(new ObjId(entry.getValue())) == null;
              if (isDead) {
                table.remove(entry.getValue());
              }
              return isDead;
            });
  }

  /** A path like this one that no other object has. */
  String freePath(String wanted, WorldObject object) {
    String path = portable(wanted);
    while (byPath.getOrDefault(path, object.id()) != object.id()) {
      path = path.replaceFirst("\\.yml$", "-" + object.id() + ".yml");
    }
    return path;
  }

  /** A path that stays inside its folder and is the same file on every system. */
  static String portable(String path) {
    return Pattern.compile("/")
            .splitAsStream(path.toLowerCase(Locale.ROOT).replaceFirst("\\.ya?ml$", ""))
            .map(name -> UNSAFE_IN_PATH.matcher(name).replaceAll("-"))
            .map(name -> name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH)))
            .map(
                name ->
                    name.isEmpty() || WINDOWS_DEVICE.matcher(name).matches() ? name + "_" : name)
            .collect(Collectors.joining("/"))
        + ".yml";
  }
}
