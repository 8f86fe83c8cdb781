package permafrost.source.yaml;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.sims.ObjectFile;
import permafrost.sims.Translation;
import permafrost.sims.WorldFacts;
import permafrost.source.yaml.YamlOrigins.Origin;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Writes each YAML object back as its author wrote it, but with the state that it has now. */
public final class YamlExport {
  /** Where in an export these files are. */
  public static final String FOLDER = "yaml/";

  private final World world;
  private final YamlOrigins origins;

  public YamlExport(YamlOrigins origins) {
    this.world = origins.world;
    this.origins = origins;
  }

  /** What gives the text of each file, by its path in the export. */
  public SortedMap<String, Supplier<String>> files() {
    SortedMap<String, Supplier<String>> files = new TreeMap<>();
    origins
        .all()
        .filter(origins::isLiving)
        .forEach(origin -> files.put(FOLDER + origin.path(), () -> text(origin)));
    return files;
  }

  private String text(Origin origin) {
    return new YamlHeader(origin.object(), origin.id(), origin.path(), false)
        .addTo(withState(origin));
  }

  private String withState(Origin origin) {
    ObjectFile file =
        ObjectFile.read(new Diagnostics(new SourceText(origin.path(), origin.text())));
    if (file == null || !YamlParents.areInCore(world)) {
      return origin.text();
    }
    file.assumeId(origin.id());
    WorldObject object = world.get(origin.object());
    LongConsumer unmetered = ticks -> {};
    Neighbours neighbours = new Neighbours(List.of(), origins, null, unmetered);
    WorldFacts facts =
        new YamlParents(world, object.parents(), unmetered)
            .facts(object, neighbours, Referents.boundOn(object, world));
    return Translation.of(file, facts, true, unmetered).withState(object::get);
  }

  /** Whether an exported file, edited since, has been imported with those edits. */
  public boolean holdsEdits(String text) {
    YamlHeader header = YamlHeader.of(text);
    Origin origin = header == null ? null : origins.of(header.object());
    return origin != null && origin.text().equals(YamlHeader.body(text));
  }
}
