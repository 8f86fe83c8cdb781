package permafrost.source.files;

import static permafrost.value.ErrorCode.E_RANGE;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import permafrost.source.Mode;
import permafrost.source.Provenance;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.value.CoolError;
import permafrost.world.World;

/**
 * The optional bundles, each a folder of {@code db} that declares a team of the same name. Once a
 * world has one, it is merged as the core is, so local edits outlast a newer version.
 */
public final class Kits {
  /** The one that the demo is built on. */
  static final String ADVENTURE = "adventure";

  static final List<String> NAMES = List.of(ADVENTURE);

  private final Sources sources;
  private final World world;
  private final Provenance provenance;
  private Function<String, Bundle> bundles = Bundle::kit;

  Kits(Sources sources, World world, Provenance provenance) {
    this.sources = sources;
    this.world = world;
    this.provenance = provenance;
  }

  /** Takes other kits than the bundled ones for this server's. */
  void use(Function<String, Bundle> others) {
    bundles = others;
  }

  /** The kits that the world has in another version than this server's. It parses nothing. */
  public List<String> outdated() {
    return NAMES.stream()
        .filter(this::isInstalled)
        .filter(name -> !bundles.apply(name).version().equals(provenance.kitVersion(name)))
        .toList();
  }

  /** Merges this server's version of a kit into the world, and commits. */
  public Report upgrade(String name) {
    Report report = merge(name);
    world.transaction().commit();
    return report;
  }

  /** The kits that the world lacks, and whose names these files use without declaring the team. */
  List<String> missingFor(Collection<SourceFile> files) {
    return NAMES.stream()
        .filter(name -> !isInstalled(name) && files.stream().anyMatch(usesNameOf(name)))
        .filter(name -> files.stream().noneMatch(file -> file.declares(name)))
        .toList();
  }

  private static Predicate<SourceFile> usesNameOf(String kit) {
    Pattern name = Pattern.compile("\\$" + kit + "\\.\\w", Pattern.CASE_INSENSITIVE);
    return file -> name.matcher(file.diagnostics().source().text()).find();
  }

  /** Installs or upgrades a kit, as part of the open transaction. */
  Report merge(String name) {
    if (!NAMES.contains(name)) {
      throw new CoolError(E_RANGE, "the kits are: " + String.join(", ", NAMES));
    } else if (!isInstalled(name) && world.named(name) != null) {
      throw new CoolError(E_RANGE, "this world uses the name $" + name + " for something else");
    }
    Bundle kit = bundles.apply(name);
    Report report = sources.runUnrecorded(Mode.CORE, sources.coreNames().applyTo(kit).parse());
    if (!report.isRefused()) {
      provenance.setKitVersion(name, kit.version());
    }
    return report;
  }

  private boolean isInstalled(String name) {
    return world.find(provenance.coreObject(name)) != null;
  }
}
