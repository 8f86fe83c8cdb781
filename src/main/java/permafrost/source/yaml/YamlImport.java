package permafrost.source.yaml;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.sims.Heritage;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.sims.Translation;
import permafrost.sims.Translator;
import permafrost.source.yaml.Installation.Winner;
import permafrost.source.yaml.YamlFile.Progress;
import permafrost.value.CoolError;
import permafrost.vm.Vm;
import permafrost.world.Role;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Loads some YAML files, each after those that it inherits from. It works in the open transaction
 * and goes on past errors, so as to report them all; the caller undoes it if there were any.
 */
public final class YamlImport {
  /** Reads a file that another one names. */
  public interface Reader {
    SourceText read(Path file) throws IOException;
  }

  /**
   * How to load.
   *
   * @param editor who asks for it, and whose rights and objects a pasted text has
   * @param fileWins whether files overwrite what has changed in the world
   * @param meter is told the work that is done, in ticks
   */
  public record Terms(Realm realm, WorldObject editor, boolean fileWins, LongConsumer meter) {}

  private final Vm vm;
  private final World world;
  private final Terms terms;
  private final WorldObject newOwner;
  private final String folder;
  private final Origins origins;
  private final Links links;
  private final Lineage lineage;
  private final Neighbours neighbours;
  private final List<YamlFile> files = new ArrayList<>();
  private final Deque<YamlFile> loading = new ArrayDeque<>();
  private final List<Diagnostics> fetched = new ArrayList<>();
  private final List<Translation> translations = new ArrayList<>();
  private int changed;
  private int conflicts;

  public YamlImport(Vm vm, Terms terms, Reader reader) {
    this.vm = vm;
    this.world = vm.world();
    this.terms = terms;
    newOwner = isPasted() ? terms.editor() : world.system();
    folder = terms.realm().folder() + (isPasted() ? newOwner.id() + "/" : "");
    origins = new Origins(world);
    links = new Links(world, origins, reader, object -> object.owner().equals(newOwner));
    lineage = new Lineage(world, terms.editor(), links, loading, this::load);
    neighbours = new Neighbours(files, origins, isPasted() ? newOwner : null, terms.meter());
  }

  private boolean isPasted() {
    return terms.realm() == Realm.PASTED;
  }

  /** Adds a file, by its path in the imported folder. Its text is that of the diagnostics. */
  public void add(String path, Diagnostics diagnostics) {
    ObjectFile content = diagnostics.hasErrors() ? null : ObjectFile.read(diagnostics);
    if (content != null) {
      String location =
          terms.realm() == Realm.IMPORTED
              ? Path.of(diagnostics.source().name()).toAbsolutePath().normalize().toString()
              : "";
      YamlFile file =
          new YamlFile(isPasted() ? ObjectFile.key(content.id()) : path, location, content);
      if (staysDestroyed(file)) {
        return;
      }
      files.add(file);
      links.add(file);
    }
  }

  /** An apple that was eaten is not brought back by the same file, as a watched folder would. */
  private boolean staysDestroyed(YamlFile file) {
    if (isPasted() || terms.fileWins() || origins.readFrom(file.location) != null) {
      return false;
    }
    Origin gone = origins.destroyed(file.header != null ? file.header.path() : file.location);
    if (gone != null && file.header == null && gone.text().equals(file.text())) {
      String hint = "change the file, or import it with --force";
      file.diagnostics().warning(file.content.span(), "this was destroyed, and stays so", hint);
      return true;
    }
    return gone != null && file.isUneditedExport() && gone.id().equals(file.content.id());
  }

  public void run() {
    Identities identities = new Identities(world, origins, folder);
    if (isPasted()) {
      origins.forgetDestroyed(folder, world);
    } else {
      identities.matchExported(files);
    }
    identities.matchWritten(files);
    List.copyOf(files).forEach(this::load);
    Furnishing furnishing = new Furnishing(world);
    // Filling one can fetch more.
    for (int i = 0; i < files.size(); i++) {
      furnish(files.get(i), furnishing);
    }
  }

  /** Gives the file's object, loading it first if that has not been done; or null if it cannot. */
  private @Nullable WorldObject load(YamlFile file) {
    if (file.progress == Progress.WAITING) {
      if (file.isOnlyAParent) {
        files.add(file);
        fetched.add(file.diagnostics());
      }
      file.progress = Progress.LOADING;
      loading.addLast(file);
      try {
        file.progress = install(file) ? Progress.LOADED : Progress.FAILED;
      } catch (CoolError refusal) {
        file.diagnostics().error(file.content.span(), String.valueOf(refusal.getMessage()));
        file.progress = Progress.FAILED;
      }
      loading.removeLast();
    }
    return file.progress == Progress.LOADED ? file.object : null;
  }

  private boolean install(YamlFile file) {
    WorldObject known = file.object;
    Origin last = known == null ? null : origins.of(known);
    if (known != null && isPasted() && !newOwner.equals(known.owner())) {
      known = null;
      last = null;
    }
    // The .cool file beside an unedited export says all that it does, and more.
    boolean isSettled = known != null && file.isUneditedExport() && !isPasted();
    List<WorldObject> parents = known != null && isSettled ? known.parents() : lineage.of(file);
    if (file.diagnostics().hasErrors() || parents.isEmpty()) {
      return false;
    } else if (isSettled && last != null) {
      return true;
    }
    WorldObject object = known != null ? known : world.create(parents, newOwner);
    file.object = object;
    file.isNew = known == null;
    Installation installation =
        Installation.prepare(
            vm, object, parents, translate(isSettled ? file.quietly() : file.content, parents));
    if (installation == null || file.diagnostics().hasErrors()) {
      return false;
    }
    if (!isSettled) {
      merge(file, installation, last);
    }
    if (last != null) {
      file.filled.addAll(last.filled());
    } else if (!file.isNew) {
      file.content.contains().forEach(entry -> file.filled.add(entry.text()));
    }
    record(file, object, installation.stamp());
    return true;
  }

  private Translation translate(ObjectFile content, List<WorldObject> parents) {
    Heritage heritage = new Ancestry(world, parents, terms.meter()).heritage(neighbours);
    boolean mayHoldCode = terms.editor().role().compareTo(Role.PROGRAMMER) >= 0;
    Translation translation = Translator.translate(content, heritage, mayHoldCode, terms.meter());
    terms.meter().accept(Parser.ticksFor(translation.members()));
    translations.add(translation);
    return translation;
  }

  private void merge(YamlFile file, Installation installation, @Nullable Origin last) {
    Winner winner = isPasted() ? Winner.FILE_BUT_FOR_STATE : Winner.WORLD;
    boolean fileWins = terms.fileWins() || last == null;
    String stamp = last == null ? "" : last.stamp();
    boolean differs = installation.merge(stamp, fileWins ? Winner.FILE : winner, terms.editor());
    changed += differs && !file.isNew ? 1 : 0;
    for (String part : installation.conflicts()) {
      conflicts++;
      String message = "conflict: %s of %s was changed here and in the world";
      file.diagnostics().warning(file.content.span(), message.formatted(part, file.object));
    }
  }

  private void record(YamlFile file, WorldObject object, String stamp) {
    Origin last = origins.of(object);
    String wanted = file.header != null && !isPasted() ? file.header.path() : folder + file.path;
    origins.put(
        object,
        new Origin(
            last != null ? last.path() : origins.freePath(wanted, object),
            file.header != null && last != null ? last.file() : file.location,
            file.content.id(),
            file.content.name(),
            file.text(),
            stamp,
            List.copyOf(file.filled)));
  }

  private void furnish(YamlFile file, Furnishing furnishing) {
    WorldObject object = load(file);
    Origin origin = object == null ? null : origins.of(object);
    if (object == null || origin == null || (file.isUneditedExport() && !file.isNew)) {
      return;
    }
    if (file.isNew && !isPasted()) {
      furnishing.introduce(file, object);
    }
    List<String> earlier = new ArrayList<>(file.filled);
    for (Reference entry : file.content.contains()) {
      Links.Target target =
          earlier.remove(entry.text()) ? null : links.find(file, entry, "contains");
      WorldObject thing = target == null ? null : target.object();
      if (target != null && target.file() != null) {
        thing = load(target.file());
        target.file().isOnlyAParent = false;
      }
      if (thing != null) {
        furnishing.pack(file, object, entry, thing);
      }
    }
    record(file, object, origin.stamp());
  }

  /** The object of the first file, or null if that could not be loaded. */
  @Nullable WorldObject first() {
    return files.isEmpty() ? null : load(files.get(0));
  }

  /** How many characters of YAML are kept for the objects in this import's part of its realm. */
  long keptText() {
    return origins.all().values().stream()
        .filter(origin -> origin.path().startsWith(folder))
        .mapToLong(origin -> origin.text().length())
        .sum();
  }

  /** The reports on the files that were read because others named them. */
  public List<Diagnostics> fetched() {
    return fetched;
  }

  public List<Translation> translations() {
    return translations;
  }

  public int created() {
    return (int) files.stream().filter(file -> file.isNew).count();
  }

  public int changed() {
    return changed;
  }

  public int conflicts() {
    return conflicts;
  }
}
