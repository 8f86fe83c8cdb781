package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import permafrost.sims.ObjectFile.Reference;
import permafrost.source.yaml.YamlFile.Progress;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Turns a file's {@code inherits} into parents, loading those that are files of the import. */
final class Lineage {
  /** The longest chain of files that inherit from one another. */
  private static final int MAX_DEPTH = 50;

  private final World world;
  private final WorldObject editor;
  private final Links links;
  private final Collection<YamlFile> loading;
  private final Function<YamlFile, @Nullable WorldObject> loader;

  /** {@code loading} is a live view of the files that are waiting for a parent, outermost first. */
  Lineage(
      World world,
      WorldObject editor,
      Links links,
      Collection<YamlFile> loading,
      Function<YamlFile, @Nullable WorldObject> loader) {
    this.world = world;
    this.editor = editor;
    this.links = links;
    this.loading = loading;
    this.loader = loader;
  }

  /** The parents, or none if a file that it needs has failed. */
  List<WorldObject> of(YamlFile file) {
    List<WorldObject> named = new ArrayList<>();
    for (Reference reference : file.content.inherits()) {
      Links.Target target = links.find(file, reference, "inherits");
      WorldObject parent = target == null ? null : parent(file, reference, target);
      if (target != null && parent == null) {
        return List.of();
      } else if (parent != null) {
        named.add(parent);
      }
    }
    return Ancestry.withBase(world, named, file.content.isContainer());
  }

  private @Nullable WorldObject parent(YamlFile file, Reference reference, Links.Target target) {
    YamlFile other = target.file();
    WorldObject parent = target.object();
    String fault = null;
    if (other != null && other.progress == Progress.LOADING) {
      String chain =
          loading.stream()
              .dropWhile(each -> !each.equals(other))
              .map(each -> each.content.id())
              .collect(Collectors.joining(" -> "));
      fault = "'inherits' goes round in a cycle: " + chain + " -> " + other.content.id();
    } else if (loading.size() > MAX_DEPTH) {
      fault = "'inherits' goes more than " + MAX_DEPTH + " files deep";
    } else if (other != null) {
      parent = loader.apply(other);
    }
    if (parent != null && file.object != null && Ancestry.isA(parent, file.object)) {
      fault = "'inherits' goes round in a cycle: '" + reference.text() + "' inherits from this";
    } else if (parent != null && !parent.status().published() && !editor.controls(parent)) {
      fault = "'" + reference.text() + "' is neither yours nor published";
    }
    if (fault != null) {
      file.diagnostics().error(reference.span(), fault);
    }
    return fault == null ? parent : null;
  }
}
