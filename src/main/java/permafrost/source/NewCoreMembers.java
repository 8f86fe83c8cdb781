package permafrost.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import permafrost.world.WorldObject;

/**
 * Warns where a newer core brings a method or a verb that the world has used the name of. One of
 * the two then hides the other, which no merge can mend.
 */
final class NewCoreMembers {
  private record Member(ObjectSource source, WorldObject object, String key) {}

  private final Installer installer;
  private final List<WorldObject> coreObjects = new ArrayList<>();
  private final List<Fingerprints> lastCore = new ArrayList<>();
  private final Map<String, List<Member>> byKey = new HashMap<>();

  NewCoreMembers(Installer installer) {
    this.installer = installer;
  }

  /** Takes note of an object of the core. Call this before its merge base is renewed. */
  void note(ObjectSource source, WorldObject object, Definition given) {
    coreObjects.add(object);
    if (!installer.isNew(object)) {
      lastCore.add(source.base().fingerprints());
    }
    for (Part part : given.byKey().values()) {
      if (part instanceof Part.Code || part instanceof Part.Binding) {
        byKey
            .computeIfAbsent(part.key(), key -> new ArrayList<>(1))
            .add(new Member(source, object, part.key()));
      }
    }
  }

  void warnOfNamesakes() {
    if (lastCore.isEmpty() || installer.wasBare()) {
      return;
    }
    Map<Member, List<String>> namesakes = new LinkedHashMap<>();
    for (WorldObject object : installer.world.select(each -> each.members().count() > 0)) {
      namesakesOn(object)
          .forEach(
              member ->
                  namesakes
                      .computeIfAbsent(member, key -> new ArrayList<>())
                      .add(installer.world.nameOf(object)));
    }
    namesakes.forEach(NewCoreMembers::warn);
  }

  /** The core's new members that one of this object's own hides, or is hidden by. */
  private Stream<Member> namesakesOn(WorldObject object) {
    Fingerprints bundled = new Fingerprints(installer.bases().get(object, MergeBases.Kind.BUNDLED));
    return Definition.of(object.members()).byKey().keySet().stream()
        .filter(key -> byKey.containsKey(key) && !bundled.hasKey(key))
        .filter(key -> lastCore.stream().noneMatch(each -> each.hasKey(key)))
        .flatMap(key -> byKey.getOrDefault(key, List.of()).stream())
        .filter(member -> meet(object, member.object()));
  }

  /** Whether the first, or an object of the core, inherits from both. */
  private boolean meet(WorldObject own, WorldObject ofCore) {
    return !own.equals(ofCore)
        && Stream.concat(Stream.of(own), coreObjects.stream())
            .anyMatch(heir -> heir.isA(own) && heir.isA(ofCore));
  }

  private static void warn(Member member, List<String> objects) {
    String message = "%s is new in the core, and this world has its own on %s";
    member
        .source()
        .diagnostics()
        .warning(
            member.source().header(),
            message.formatted(member.key(), Report.firstOf(objects)),
            "one hides the other, so rename yours");
  }
}
