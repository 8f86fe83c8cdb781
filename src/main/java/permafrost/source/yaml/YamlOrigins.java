package permafrost.source.yaml;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.sims.ObjectFile;
import permafrost.source.SourceBuiltins;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.Codec;
import permafrost.world.Fields;
import permafrost.world.Index;
import permafrost.world.Table;
import permafrost.world.World;

/** The table of the YAML that objects came from. */
public final class YamlOrigins {
  private static final Pattern UNSAFE_IN_PATH = Pattern.compile("[^a-z0-9_-]+");
  private static final Pattern WINDOWS_DEVICE = Pattern.compile("con|prn|aux|nul|(com|lpt)\\d");
  private static final int MAX_NAME_LENGTH = 60;
  private static final int BYTES_PER_ROW = 512;
  private static final int BYTES_PER_ENTRY = 64;

  /**
   * What is kept of one file. It outlives its object, so that the file does not make another.
   *
   * @param path where an export puts it
   * @param file where it was read from, or empty
   * @param filled the {@code contains} entries that have been put in it, which happens only once
   */
  public record Origin(
      ObjId object,
      String path,
      String file,
      String id,
      String name,
      String text,
      List<String> filled) {

    /** What keeping it counts against a quota. */
    long bytes() {
      long entries = filled.stream().mapToLong(entry -> BYTES_PER_ENTRY + entry.length()).sum();
      return BYTES_PER_ROW + entries + id.length() + name.length() + text.length();
    }

    String folder() {
      return path.substring(0, path.lastIndexOf('/') + 1);
    }
  }

  private final class OriginCodec implements Codec<Long, Origin> {
    @Override
    public Object encode(Origin origin) {
      List<String> texts = List.of(origin.path, origin.file, origin.id, origin.name, origin.text);
      return SourceBuiltins.lines(texts).append(SourceBuiltins.lines(origin.filled));
    }

    @Override
    public Origin decode(Long object, Object value) {
      Fields row = new Fields(world, value);
      return new Origin(
          new ObjId(object),
          /* path= */ row.text(),
          /* file= */ row.text(),
          /* id= */ row.text(),
          /* name= */ row.text(),
          /* text= */ row.text(),
          /* filled= */ row.list().asList().stream().map(Object::toString).toList());
    }
  }

  final World world;
  private final Table<Long, Origin> table;
  private final Index<String, Long> byId;
  private final Index<String, Long> byFile;
  private final Index<String, Long> byPath;
  private final Index<String, Long> byFolder;

  public YamlOrigins(World world) {
    this.world = world;
    table = world.open("yaml_origins", new OriginCodec());
    byId = table.index(origin -> Set.of(ObjectFile.key(origin.id)));
    byFile = table.index(origin -> Set.of(origin.file));
    byPath = table.index(origin -> Set.of(origin.path));
    byFolder = table.index(origin -> Set.of(origin.folder()));
  }

  boolean isLiving(Origin origin) {
    return world.find(origin.object()) != null;
  }

  /** In no particular order. */
  Stream<Origin> all() {
    return table.rows().values().stream();
  }

  @Nullable Origin of(ObjId object) {
    return table.get(object.id());
  }

  /** Those of living objects come first, and then the older. */
  List<Origin> withId(String id) {
    return rows(byId.get(ObjectFile.key(id)))
        .sorted(Comparator.comparing(origin -> !isLiving(origin)))
        .toList();
  }

  /** The newest living object that was read from a file. */
  public @Nullable ObjId readFrom(String file) {
    return rows(byFile.get(file))
        .filter(this::isLiving)
        .map(Origin::object)
        .max(Comparator.comparingLong(ObjId::id))
        .orElse(null);
  }

  /** Those that an export puts directly in a folder. */
  List<Origin> in(String folder) {
    return rows(byFolder.get(folder)).toList();
  }

  private Stream<Origin> rows(Set<Long> objects) {
    return objects.stream().sorted().map(object -> Objects.requireNonNull(table.get(object)));
  }

  public void put(Origin origin) {
    if (!origin.equals(of(origin.object()))) {
      table.put(origin.object().id(), origin);
    }
  }

  void remove(ObjId object) {
    table.remove(object.id());
  }

  /** A path like this one that no other object has, not even one that could be brought back. */
  String freePath(String wanted, ObjId object) {
    String path = portable(wanted);
    while (!Set.of(object.id()).containsAll(byPath.get(path))) {
      path = path.replaceFirst("\\.yml$", "-" + object.id() + ".yml");
    }
    return path;
  }

  /** A path that stays inside its folder and is the same file on every system. */
  static String portable(String path) {
    return Pattern.compile("/")
        .splitAsStream(Strings.fold(path).replaceFirst("\\.ya?ml$", ""))
        .map(name -> UNSAFE_IN_PATH.matcher(name).replaceAll("-"))
        .map(name -> name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH)))
        .map(name -> name.isEmpty() || WINDOWS_DEVICE.matcher(name).matches() ? name + "_" : name)
        .collect(Collectors.joining("/", "", ".yml"));
  }
}
