package permafrost.source.yaml;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.sims.Heritage;
import permafrost.sims.ObjectFile;
import permafrost.sims.Translator;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Writes each YAML object back as its author wrote it, but with the state that it has now. */
public final class YamlExport {
  /** Where in an export these files are. */
  public static final String FOLDER = "yaml/";

  private final World world;
  private final Origins origins;

  public YamlExport(World world) {
    this.world = world;
    origins = new Origins(world);
  }

  /** The text of each file, by its path in the export. */
  public SortedMap<String, String> files() {
    SortedMap<String, String> files = new TreeMap<>();
    for (Map.Entry<WorldObject, Origin> each : origins.all().entrySet()) {
      Origin origin = each.getValue();
      String text = withState(each.getKey(), origin);
      files.put(FOLDER + origin.path(), ExportHeader.add(each.getKey(), origin, text));
    }
    return files;
  }

  private String withState(WorldObject object, Origin origin) {
    ObjectFile file =
        ObjectFile.read(new Diagnostics(new SourceText(origin.path(), origin.text())));
    if (file == null || !Ancestry.isPossible(world)) {
      return origin.text();
    }
    file.assumeId(origin.id());
    LongConsumer unmetered = ticks -> {};
    Neighbours neighbours = new Neighbours(List.of(), origins, null, unmetered);
    Heritage heritage = new Ancestry(world, object.parents(), unmetered).heritage(neighbours);
    return Translator.translate(file, heritage, true, unmetered).withState(object::get);
  }

  /** Whether an exported file, edited since, has been imported with those edits. */
  public boolean holdsEdits(ExportHeader header, String text) {
    WorldObject object = world.find(header.object());
    Origin origin = object == null ? null : origins.of(object);
    return origin != null && origin.text().equals(ExportHeader.body(text));
  }
}
