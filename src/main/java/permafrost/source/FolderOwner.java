package permafrost.source;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;
import permafrost.world.Role;
import permafrost.world.Team;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The player or team whose objects a pulled folder holds. Its files do not say, so the folder keeps
 * this, and can then be checked and tested away from the server.
 *
 * @param name her {@code $name} without the dollar sign, or empty
 * @param team the team's name, or empty for a player
 */
public record FolderOwner(ObjId id, Role role, String name, String team) {
  /** Where a pulled folder keeps its {@link #line}. */
  public static final String PATH = ".permafrost/owner";

  private static final Pattern LINE =
      Pattern.compile("#([1-9]\\d{0,14}) (\\w+)(?: \\$(\\w+))?(?: team (\\w+))?");

  public static FolderOwner of(World world, WorldObject owner) {
    String reference = world.nameOf(owner);
    Team team = owner.team();
    return new FolderOwner(
        new ObjId(owner.id()),
        owner.role(),
        reference.matches("\\$\\w+") ? reference.substring(1) : "",
        team == null ? "" : team.name());
  }

  /** Null for a text that is no {@link #line}. */
  public static @Nullable FolderOwner parse(String text) {
    Matcher found = LINE.matcher(text);
    Role role = found.find() ? Role.named(found.group(2)) : null;
    if (role == null) {
      return null;
    }
    return new FolderOwner(
        new ObjId(Long.parseLong(found.group(1))),
        role,
        found.group(3) == null ? "" : found.group(3),
        found.group(4) == null ? "" : found.group(4));
  }

  /** Such as {@code #226 builder $crypt team crypt}, or {@code #12 programmer}. */
  public String line() {
    String named = name.isEmpty() ? "" : " $" + name;
    return id + " " + role.word() + named + (team.isEmpty() ? "" : " team " + team);
  }

  /** Whether a world has this owner, and not some other object, under her number. */
  boolean isIn(World world) {
    WorldObject object = world.find(id);
    return object != null
        && (team.isEmpty() ? object.isPlayer() : object.equals(world.teams().named(team)));
  }

  /** Gives a new world a stand-in for this owner, unless it has her number or her team's name. */
  public void addTo(World world) {
    if (world.find(id) != null || world.teams().named(team) != null) {
      return;
    }
    WorldObject owner = world.createAt(id.id(), List.of(), world.system());
    if (team.isEmpty()) {
      world.setStatus(owner, owner.status().withRole(role));
      world.setOwner(owner, owner);
    } else {
      world.teams().name(owner, team);
    }
    if (!name.isEmpty()) {
      NewNames names = new NewNames();
      names.add(name, owner, /* replacesDestroyed= */ false);
      names.giveTo(world, world.system(), world.system());
    }
  }
}
