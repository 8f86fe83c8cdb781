package permafrost.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import permafrost.world.Verb;
import permafrost.world.WorldObject;

/** Which objects of one version of the core have a member of each name. */
final class CoreMembers {
  private final List<WorldObject> objects = new ArrayList<>();
  private final Map<String, List<WorldObject>> holders = new HashMap<>();

  /** Such as "method look". A verb has one for each of its words. */
  static Stream<String> namesOf(Part part) {
    return part instanceof Part.Binding binding
        ? Verb.wordsOf(binding.verb().names()).map(word -> "verb " + word)
        : Stream.of(part.key());
  }

  boolean isEmpty() {
    return objects.isEmpty();
  }

  void add(WorldObject object, Stream<Part> parts) {
    objects.add(object);
    parts
        .flatMap(CoreMembers::namesOf)
        .distinct()
        .forEach(name -> holders.computeIfAbsent(name, key -> new ArrayList<>(1)).add(object));
  }

  /**
   * The objects whose member of this name would hide one of this object's, or be hidden by it: on
   * the object itself, or on an object of the core that inherits from both.
   */
  List<WorldObject> rivalsOf(WorldObject object, String name) {
    return holders.getOrDefault(name, List.of()).stream()
        .filter(
            holder ->
                Stream.concat(Stream.of(object), objects.stream())
                    .anyMatch(heir -> heir.isA(object) && heir.isA(holder)))
        .toList();
  }
}
