package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.sims.ObjectFile;
import permafrost.world.WorldObject;

/**
 * One file of an import that holds an object, and what the import has found out about it so far.
 */
final class YamlFile {
  enum Progress {
    WAITING,
    LOADING,
    LOADED,
    FAILED
  }

  /** Where it is in the imported folder. */
  final String path;

  /** Where it is on this machine, or empty if it is no file there. */
  final String location;

  final ObjectFile content;
  final @Nullable ExportHeader header;

  /** Whether it was not asked for, and is here only because another file inherits from it. */
  boolean isOnlyAParent;

  Progress progress = Progress.WAITING;
  @Nullable WorldObject object;
  boolean isNew;

  /** The {@code contains} entries that have been put in the object, now or earlier. */
  final List<String> filled = new ArrayList<>();

  YamlFile(String path, String location, ObjectFile content) {
    this.path = path;
    this.location = location;
    this.content = content;
    header = ExportHeader.of(content.diagnostics().source().text());
    if (header != null) {
      content.assumeId(header.id());
    }
  }

  /** The same object again, for a translation whose warnings were given long ago. */
  ObjectFile quietly() {
    ObjectFile again =
        Objects.requireNonNull(ObjectFile.read(new Diagnostics(diagnostics().source())));
    again.assumeId(content.id());
    return again;
  }

  Diagnostics diagnostics() {
    return content.diagnostics();
  }

  String text() {
    return ExportHeader.body(diagnostics().source().text());
  }

  boolean isUneditedExport() {
    return header != null && !header.isEdited();
  }

  boolean isPrototype() {
    return isOnlyAParent || content.isPrototype();
  }
}
