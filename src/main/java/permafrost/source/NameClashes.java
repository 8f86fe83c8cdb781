package permafrost.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import permafrost.world.WorldObject;

/**
 * Warns where a newer core brings a method or a verb that the world has used the name of. One of
 * the two then hides the other, which no merge can mend.
 */
final class NameClashes {
  private record NewMember(WorldObject holder, String name) {}

  private final Installer installer;
  private final CoreMembers newCore;
  private final CoreMembers lastCore = new CoreMembers();
  private final Map<WorldObject, ObjectSource> sources = new HashMap<>();

  NameClashes(Installer installer, CoreMembers newCore) {
    this.installer = installer;
    this.newCore = newCore;
  }

  /** Takes note of an object of the core as it was. Call this before its merge base is renewed. */
  void note(ObjectSource source, WorldObject object, Definition before) {
    sources.put(object, source);
    if (!installer.isNew(object)) {
      Fingerprints base = source.base().fingerprints();
      lastCore.add(object, before.byKey().values().stream().filter(p -> base.hasKey(p.key())));
    }
  }

  void warn() {
    if (lastCore.isEmpty()) {
      return;
    }
    Map<NewMember, List<String>> clashes = new LinkedHashMap<>();
    for (WorldObject object : installer.world.select(each -> each.members().count() > 0)) {
      for (NewMember member : clashesOf(object).toList()) {
        clashes
            .computeIfAbsent(member, key -> new ArrayList<>())
            .add(installer.world.nameOf(object));
      }
    }
    clashes.forEach(this::warn);
  }

  /** A member that met one of the last core's was written to override it, and is no clash. */
  private Stream<NewMember> clashesOf(WorldObject object) {
    Fingerprints bundled = new Fingerprints(installer.bases().get(object, MergeBases.Kind.BUNDLED));
    return Definition.of(object.members()).byKey().values().stream()
        .filter(part -> part instanceof Part.Code || part instanceof Part.Binding)
        .filter(part -> !bundled.hasKey(part.key()))
        .flatMap(CoreMembers::namesOf)
        .distinct()
        .filter(name -> lastCore.rivalsOf(object, name).isEmpty())
        .flatMap(
            name -> newCore.rivalsOf(object, name).stream().map(each -> new NewMember(each, name)));
  }

  private void warn(NewMember member, List<String> objects) {
    ObjectSource source = Objects.requireNonNull(sources.get(member.holder()));
    String message = "%s is new in the core, and this world has its own on %s";
    source
        .diagnostics()
        .warning(
            source.header(),
            message.formatted(member.name(), Report.firstOf(objects)),
            "one hides the other, so rename yours");
  }
}
