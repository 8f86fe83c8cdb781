package permafrost.source;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.ObjectState;
import permafrost.world.TeamName;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * What source calls each object: the first variable of {@code #0} that holds it, or else its {@link
 * TeamName}, or else its number.
 */
public final class SystemNames {
  private final World world;
  private final Map<ObjId, String> names = new HashMap<>();

  /** A team's names are read only once they are needed, so that other listings do not pay. */
  private final Set<WorldObject> teamsRead = new HashSet<>();

  public SystemNames(World world) {
    this.world = world;
    ObjectState system = world.system().state();
    for (int i = 0; i < system.shape().size(); i++) {
      Variable variable = system.shape().variable(i);
      if (system.value(i) instanceof ObjId object && object.id() > 0) {
        names.putIfAbsent(object, "$" + variable.name());
      }
    }
  }

  /** Calls one owner's objects by her own names for them, even if she is no team or has no name. */
  SystemNames preferringNamesOf(WorldObject owner) {
    String prefix = spell(owner);
    Map<ObjId, String> own = new HashMap<>();
    world.charge((long) Ticks.LISTING_NAME * owner.shape().size());
    TeamName.forEachOf(owner, (object, name) -> own.putIfAbsent(object, prefix + "." + name));
    own.remove(owner);
    names.putAll(own);
    return this;
  }

  /** The objects that have a name, in order of id. */
  public List<ObjId> objects() {
    world.teams().all().forEach(this::readNamesOf);
    return names.keySet().stream().sorted(Comparator.comparingLong(ObjId::id)).toList();
  }

  /** {@code $name} or {@code $team.name}, or empty if the object has neither. */
  public String nameOf(ObjId id) {
    WorldObject object = names.containsKey(id) ? null : world.find(id);
    if (object != null && object.owner().isTeam()) {
      readNamesOf(object.owner());
    }
    return names.getOrDefault(id, "");
  }

  /** The name, or else {@code #12}. */
  public String spell(ObjId object) {
    String name = nameOf(object);
    return name.isEmpty() ? object.toString() : name;
  }

  private void readNamesOf(WorldObject team) {
    String prefix = names.get(team);
    if (prefix != null && teamsRead.add(team)) {
      world.charge((long) Ticks.LISTING_NAME * team.shape().size());
      TeamName.forEachOf(team, (object, name) -> names.putIfAbsent(object, prefix + "." + name));
    }
  }
}
