package permafrost.source.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import permafrost.source.Clause;
import permafrost.source.Clauses;
import permafrost.source.Definition;
import permafrost.source.ExportRecord;
import permafrost.source.ExportSeal;
import permafrost.source.MergeBases;
import permafrost.source.Part;
import permafrost.source.Printer;
import permafrost.source.Provenance;
import permafrost.source.SystemNames;
import permafrost.source.yaml.YamlExport;
import permafrost.source.yaml.YamlOrigins;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.vm.Vm;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Writes a world as source, mostly a file an object. The same world always gives the same files.
 */
final class Exporter {
  /** Keeps folders small enough for file systems, git and people. */
  private static final int IDS_PER_FOLDER = 1000;

  private final World world;
  private final List<Clause> clauses;
  private final MergeBases bases;
  private final Provenance provenance;
  private final YamlExport yaml;
  private final SystemNames names;

  Exporter(Vm vm, List<Clause> clauses) {
    this.world = vm.world();
    this.clauses = clauses;
    this.bases = vm.service(MergeBases.class);
    this.provenance = vm.service(Provenance.class);
    this.yaml = new YamlExport(vm.service(YamlOrigins.class));
    this.names = new SystemNames(world);
  }

  ExportFolder.Counts export(Path out, boolean overwritesEdits) throws IOException {
    Map<String, List<WorldObject>> coolFiles = new LinkedHashMap<>();
    world.forEach(
        object -> coolFiles.computeIfAbsent(path(object), path -> new ArrayList<>(1)).add(object));
    Map<String, Supplier<String>> yamlFiles = yaml.files();
    ExportFolder folder = new ExportFolder(out, bases, yaml);
    if (!overwritesEdits) {
      folder.requireNothingLost(
          Stream.concat(coolFiles.keySet().stream(), yamlFiles.keySet().stream()));
    }
    for (Map.Entry<String, List<WorldObject>> file : coolFiles.entrySet()) {
      String path = file.getKey();
      List<String> texts = file.getValue().stream().map(object -> text(object, path)).toList();
      folder.write(path, GroupFile.join(texts));
    }
    for (Map.Entry<String, Supplier<String>> file : yamlFiles.entrySet()) {
      folder.write(file.getKey(), file.getValue().get());
    }
    return folder.finish(world.size());
  }

  private String path(WorldObject object) {
    long first = object.id() - object.id() % IDS_PER_FOLDER;
    String name = isGrouped(object) ? GroupFile.nameFor(object.id()) : FileNames.of(object, names);
    return first == 0 ? name : first + "/" + name;
  }

  /** What people are likely to edit, or to look for by name, always has a file of its own. */
  private boolean isGrouped(WorldObject object) {
    return object.id() >= GroupFile.FIRST_ID
        && object.members().count() == 0
        && !object.isPlayer()
        && !object.isTeam()
        && names.nameOf(object).isEmpty();
  }

  private String text(WorldObject object, String path) {
    Definition definition = Definition.of(object, clauses);
    ExportSeal seal = ExportRecord.of(bases, object).seal(provenance, object, path, definition);
    List<Part> marks = new ArrayList<>();
    if (!names.nameOf(object).isEmpty()) {
      marks.add(new Part.Fact(Clauses.ID, object.id()));
    }
    if (!isInOrderOfId(object.contents())) {
      marks.add(new Part.Fact(Clauses.CONTENTS, object.contents()));
    }
    if (object.id() == 0) {
      marks.add(new Part.Fact(Clauses.NEXT_ID, world.nextId()));
      CoolMap core = provenance.describeCore();
      if (!core.isEmpty()) {
        marks.add(new Part.Fact(Clauses.CORE, core));
      }
    }
    marks.add(new Part.Fact(ExportSeal.CLAUSE, seal.value()));
    return seal.fillIn(Printer.forExport(names).object(object, definition.with(marks)));
  }

  /** That is the order in which an import brings things to a place, unless it is told another. */
  private static boolean isInOrderOfId(CoolList contents) {
    for (int i = 1; i < contents.size(); i++) {
      if (((ObjId) contents.get(i - 1)).id() > ((ObjId) contents.get(i)).id()) {
        return false;
      }
    }
    return true;
  }
}
