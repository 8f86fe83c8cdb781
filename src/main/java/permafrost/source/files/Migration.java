package permafrost.source.files;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import permafrost.source.Clause;
import permafrost.source.Clauses;
import permafrost.source.MergeBases;
import permafrost.source.MergeBases.Kind;
import permafrost.source.Provenance;
import permafrost.source.yaml.YamlOrigins;
import permafrost.source.yaml.YamlOrigins.Origin;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.vm.Vm;
import permafrost.world.Role;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Brings a world that version 0.1 stored up to date, in the open transaction. */
final class Migration {
  private static final String OLD_CORE = "bundled_source";
  private static final Map<String, Kind> OLD_TABLES =
      Map.of(
          OLD_CORE,
          Kind.BUNDLED,
          "offered_source",
          Kind.OFFERED,
          "written_source",
          Kind.WRITTEN,
          "exported_source",
          Kind.EXPORTED);

  private Migration() {}

  /** Whether the world has a core that is still recorded as version 0.1 did it. */
  static boolean hasOldCore(World world) {
    return !world.table(OLD_CORE).rows().isEmpty();
  }

  static void runIfNeeded(Vm vm, List<Clause> clauses) {
    World world = vm.world();
    if (OLD_TABLES.keySet().stream().anyMatch(name -> !world.table(name).rows().isEmpty())) {
      OLD_TABLES.forEach((name, kind) -> moveBases(vm, world.table(name), kind));
      moveYaml(vm, world.table("yaml"));
      Clause account = Clauses.named(clauses, Clauses.ACCOUNT);
      world
          .select(each -> each.isPlayer() || (account != null && account.read(each) != null))
          .forEach(player -> completePlayer(world, player));
    }
  }

  private static void moveBases(Vm vm, Table<Object, Object> old, Kind kind) {
    MergeBases bases = vm.service(MergeBases.class);
    Provenance provenance = vm.service(Provenance.class);
    for (Object key : List.copyOf(old.rows().keySet())) {
      Object row = Objects.requireNonNull(old.get(key));
      if (key instanceof Long id) {
        bases.put(new ObjId(id), kind, row.toString());
      } else if (kind == Kind.EXPORTED) {
        provenance.setWorldName(row.toString());
      } else {
        provenance.restoreCore(key, row);
      }
      old.remove(key);
    }
  }

  private static void moveYaml(Vm vm, Table<Object, Object> old) {
    for (Object key : List.copyOf(old.rows().keySet())) {
      ObjId object = new ObjId((Long) key);
      CoolMap row = (CoolMap) Objects.requireNonNull(old.get(key));
      UnaryOperator<String> field = name -> String.valueOf(row.get(name));
      CoolList filled = (CoolList) Objects.requireNonNull(row.get("filled"));
      Origin origin =
          new Origin(
              object,
              field.apply("path"),
              field.apply("file"),
              field.apply("id"),
              field.apply("name"),
              field.apply("text"),
              filled.asList().stream().map(Object::toString).toList());
      vm.service(YamlOrigins.class).put(origin);
      vm.service(MergeBases.class).put(object, Kind.YAML, field.apply("stamp"));
      old.remove(key);
    }
  }

  /** A player who was declared in a file was left to {@code #0}, and perhaps without a role. */
  private static void completePlayer(World world, WorldObject player) {
    if (player.role() == Role.NONE) {
      world.setStatus(player, player.status().withRole(Role.PLAYER));
    }
    if (!player.owner().equals(player)) {
      world.setOwner(player, player);
    }
  }
}
