package permafrost.http;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.TreeMap;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Values;
import permafrost.world.Codec;
import permafrost.world.Role;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The authorities besides wizards who may send requests, and the secrets that each may use. */
public final class Callers {
  private final Table<Long, CoolList> secretsById;

  public Callers(World world) {
    secretsById = world.open("http_callers", Codec.of(CoolList.class));
  }

  void allow(WorldObject caller, CoolList secretNames) {
    secretsById.put(caller.id(), secretNames);
  }

  /** Says whether she was allowed. */
  boolean forbid(ObjId caller) {
    boolean wasAllowed = secretsById.get(caller.id()) != null;
    secretsById.remove(caller.id());
    return wasAllowed;
  }

  CoolMap all() {
    CoolMap.Builder all = CoolMap.builder();
    new TreeMap<>(secretsById.rows()).forEach((id, names) -> all.put(new ObjId(id), names));
    return all.build();
  }

  /** A player whose account was removed has no role, and so is no longer allowed. */
  void requireAllowed(WorldObject caller) {
    boolean isListed = caller.role() != Role.NONE && secretsById.get(caller.id()) != null;
    if (!isListed && !caller.isWizard()) {
      throw new CoolError(
          E_PERM, "http_request needs the authority of a wizard, or one that @http allows");
    }
  }

  void requireSecret(WorldObject caller, String name) {
    CoolList names = secretsById.get(caller.id());
    boolean isGranted =
        names != null && names.asList().stream().anyMatch(each -> Values.equal(each, name));
    if (!isGranted && !caller.isWizard()) {
      throw new CoolError(
          E_PERM, "no wizard has allowed " + caller + " to use the secret '" + name + "'");
    }
  }
}
