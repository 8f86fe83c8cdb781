package permafrost.source.files;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.source.Provenance;
import permafrost.world.World;

/**
 * The names that the core's objects have in one world. A newer core may bring a {@code $name} that
 * the world already uses. The world keeps it, and the core's {@code $html} is then {@code
 * $core_html} in all bundled code, which would otherwise call a stranger's object.
 */
final class CoreNames {
  private static final String PREFIX = "core_";
  private static final Pattern DECLARATION = Pattern.compile("(?m)^object \\$(\\w+)");
  private static final Pattern MENTION = Pattern.compile("\\$(\\w+)");

  private final World world;
  private final Provenance provenance;
  private final Map<String, String> substitutes = new TreeMap<>();

  CoreNames(Bundle core, World world, Provenance provenance) {
    this.world = world;
    this.provenance = provenance;
    core.texts().values().stream()
        .flatMap(text -> DECLARATION.matcher(text).results())
        .map(declaration -> declaration.group(1))
        .filter(this::needsSubstitute)
        .forEach(name -> substitutes.put(name, substituteFor(name)));
  }

  /** A substitute stays in use even if the world gives up the name. */
  private boolean needsSubstitute(String name) {
    return provenance.coreObject(name) == null
        && (world.system().get(name) != null || provenance.coreObject(PREFIX + name) != null);
  }

  private String substituteFor(String name) {
    String substitute = PREFIX + name;
    return needsSubstitute(substitute) ? substituteFor(substitute) : substitute;
  }

  /** Each name that the core cannot have here, and what it has instead. */
  Map<String, String> substitutes() {
    return substitutes;
  }

  /** The core or a kit, with the names that the core's objects have here. */
  Bundle applyTo(Bundle bundle) {
    if (substitutes.isEmpty()) {
      return bundle;
    }
    var texts = new TreeMap<>(bundle.texts());
    texts.replaceAll(
        (path, text) -> MENTION.matcher(text).replaceAll(mention -> spell(mention.group(1))));
    return new Bundle(bundle.folder(), texts);
  }

  private String spell(String name) {
    return Matcher.quoteReplacement("$" + substitutes.getOrDefault(name, name));
  }
}
