package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.lang.Arity;
import permafrost.sims.ObjectFile;
import permafrost.sims.Referent;
import permafrost.sims.WorldFacts;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.Ticks;
import permafrost.value.Type;
import permafrost.value.Values;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.Slot;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The parents of a YAML object, and what the translator needs to know of them. */
final class YamlParents {
  private static final String THING = "yaml_thing";
  private static final String CONTAINER = "yaml_container";

  private static final String ROOM = "yaml_room";

  /** The names of the core's objects that YAML ones are built on. */
  static final List<String> FROM_CORE = List.of(THING, CONTAINER, ROOM);

  private final World world;
  private final List<WorldObject> parents;
  private final LongConsumer meter;

  YamlParents(World world, List<WorldObject> parents, LongConsumer meter) {
    this.world = world;
    this.parents = parents;
    this.meter = meter;
  }

  /** The parents that a file names, and after them the core's one for its kind of object. */
  static List<WorldObject> withBase(World world, List<WorldObject> named, ObjectFile file) {
    WorldObject container = world.named("container");
    boolean holdsThings =
        file.isContainer() || (container != null && named.stream().anyMatch(p -> p.isA(container)));
    WorldObject base = fromCore(world, file.isRoom() ? ROOM : holdsThings ? CONTAINER : THING);
    List<WorldObject> parents = new ArrayList<>(named.stream().distinct().toList());
    if (parents.stream().noneMatch(parent -> parent.isA(base))) {
      parents.add(base);
    }
    return parents;
  }

  static boolean isYamlObject(World world, WorldObject object, String id) {
    WorldObject base = world.named(THING);
    return base != null && object.inheritsFrom(base) && id.equals(String.valueOf(object.get("id")));
  }

  /** Whether the core still has the objects that YAML things are built on. */
  static boolean areInCore(World world) {
    return world.named(THING) != null && world.named(CONTAINER) != null;
  }

  static WorldObject fromCore(World world, String name) {
    WorldObject base = world.named(name);
    if (base == null) {
      throw new CoolError(
          ErrorCode.E_OBJNF,
          "YAML objects need the core's $" + name + "; start the server once to update the core");
    }
    return base;
  }

  /** The object is the one that the file has made already, if any. */
  WorldFacts facts(
      @Nullable WorldObject object,
      BiPredicate<String, String> neighbours,
      Referent.Finder referents) {
    List<WorldObject> ancestors = world.kind(parents, Members.NONE).ancestors();
    WorldObject thing = fromCore(world, THING);
    WorldObject base =
        Stream.of(ROOM, CONTAINER)
            .flatMap(name -> Stream.ofNullable(world.named(name)))
            .filter(ancestors::contains)
            .findFirst()
            .orElse(thing);
    Set<String> coreNames = new HashSet<>();
    for (WorldObject ancestor : ancestors) {
      meter.accept(
          (long) Ticks.YAML_INHERITED_MEMBER
              * (ancestor.shape().size() + ancestor.members().count()));
      if (base.isA(ancestor)) {
        ancestor.shape().variables().forEach(variable -> coreNames.add(variable.key()));
        coreNames.addAll(ancestor.members().methods().keySet());
      }
    }
    Stream.concat(Stream.ofNullable(object), ancestors.stream())
        .forEach(holder -> leaveOutStateOf(holder, base, coreNames));
    List<String> simulatingParents =
        parents.stream()
            .filter(parent -> parent.kind().method("simulate") != null)
            .map(world::nameOf)
            .toList();
    boolean isPortable =
        parents.stream()
            .filter(parent -> !parent.equals(base) && !parent.equals(thing))
            .anyMatch(parent -> parent.get("portable") instanceof Long flag && Values.isTrue(flag));
    return new WorldFacts(
        coreNames,
        variables(ancestors, coreNames),
        methods(ancestors, coreNames),
        simulatingParents,
        isPortable,
        neighbours,
        referents);
  }

  /**
   * State keeps its name, and so its value, when a newer core comes to use that name too. It cannot
   * if the core's variable is of another type.
   */
  private static void leaveOutStateOf(WorldObject holder, WorldObject base, Set<String> coreNames) {
    CoolMap defaults = defaultsOf(holder);
    for (Variable variable : holder.shape().variables()) {
      Object value = defaults.get(variable.name());
      if (value == null || WorldFacts.CORE_FLAGS.contains(variable.key())) {
        continue;
      }
      Slot inCore = base.shape().find(variable.key());
      if (inCore == null || inCore.variable().type() == Type.of(value)) {
        coreNames.remove(variable.key());
      }
    }
  }

  private static CoolMap defaultsOf(WorldObject object) {
    return object.get("defaults") instanceof CoolMap map ? map : CoolMap.EMPTY;
  }

  /** A child starts from its parent's defaults, whatever has happened to the parent in play. */
  private static Map<String, WorldFacts.InheritedVariable> variables(
      List<WorldObject> ancestors, Set<String> coreNames) {
    Map<String, WorldFacts.InheritedVariable> variables = new TreeMap<>();
    for (WorldObject ancestor : ancestors) {
      CoolMap defaults = defaultsOf(ancestor);
      for (int i = 0; i < ancestor.shape().size(); i++) {
        Variable variable = ancestor.shape().variable(i);
        Object fallback = defaults.get(variable.name());
        Object value = fallback != null ? fallback : ancestor.state().value(i);
        if (!coreNames.contains(variable.key()) || WorldFacts.CORE_FLAGS.contains(variable.key())) {
          variables.putIfAbsent(
              variable.key(),
              new WorldFacts.InheritedVariable(variable.type(), value, fallback != null));
        }
      }
    }
    return variables;
  }

  private Map<String, Arity> methods(List<WorldObject> ancestors, Set<String> coreNames) {
    Map<String, Arity> methods = new HashMap<>();
    for (WorldObject ancestor : ancestors) {
      for (Routine method : ancestor.members().methods().values()) {
        boolean isForTheGame =
            method.key().matches("simulate|hear|on_arrive|on_leave|.*_(cmd|guard|score_if|effect)");
        if (!coreNames.contains(method.key()) && !isForTheGame) {
          methods.computeIfAbsent(method.key(), key -> Analysis.arityOf(method, meter));
        }
      }
    }
    return methods;
  }
}
