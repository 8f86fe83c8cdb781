package permafrost.source.yaml;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import permafrost.sims.ObjectFile;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Finds which object, if any, each file was loaded as before. Ids are not unique and folders get
 * moved, so the surest evidence is tried first, for all the files, and no object is taken twice.
 */
final class Identities {
  private final World world;
  private final Origins origins;
  private final String folder;
  private final Set<WorldObject> taken = new HashSet<>();

  /** Only objects whose paths are in that folder can be matched, but for those an export names. */
  Identities(World world, Origins origins, String folder) {
    this.world = world;
    this.origins = origins;
    this.folder = folder;
  }

  void matchExported(List<YamlFile> files) {
    WorldObject base = world.named(Ancestry.THING);
    for (YamlFile file : files) {
      WorldObject named = file.header == null ? null : world.find(file.header.object());
      // The export's .cool file has just made it, so it has no origin yet.
      if (named != null
          && base != null
          && origins.of(named) == null
          && named.inheritsFrom(base)
          && file.content.id().equals(String.valueOf(named.get("id")))
          && taken.add(named)) {
        file.object = named;
      }
    }
    match(files, (file, origin) -> file.header != null && file.header.path().equals(origin.path()));
  }

  void matchWritten(List<YamlFile> files) {
    match(
        files,
        (file, origin) ->
            isOurs(origin) && !file.location.isEmpty() && file.location.equals(origin.file()));
    match(
        files,
        (file, origin) ->
            isAlike(file, origin) && origin.path().equals(Origins.portable(folder + file.path)));
    match(files, this::isAlike);
  }

  private boolean isOurs(Origin origin) {
    return origin.path().startsWith(folder);
  }

  /** An id that is only the name of a file says little: many folders have a mirror.yml. */
  private boolean isAlike(YamlFile file, Origin origin) {
    ObjectFile content = file.content;
    return isOurs(origin) && (content.hasId() || content.name().equalsIgnoreCase(origin.name()));
  }

  private void match(List<YamlFile> files, BiPredicate<YamlFile, Origin> isSame) {
    for (YamlFile file : files) {
      for (WorldObject candidate : origins.withId(file.content.id())) {
        Origin origin = origins.of(candidate);
        if (file.object == null
            && origin != null
            && isSame.test(file, origin)
            && taken.add(candidate)) {
          file.object = candidate;
        }
      }
    }
  }
}
