package permafrost.source;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Identifier;
import permafrost.lang.Names;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.world.TeamName;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The declarations of an installation that have a team's name, as {@code object $forest.wolf} does.
 * Any member can change what such a name holds, so that is checked before a file is let loose on
 * it.
 */
final class TeamDeclarations {
  /** The names for one team, and the first declaration to ask for one. */
  private record Proposals(NewNames names, CoolObject first) {}

  private final Installer installer;
  private final World world;
  private final NameResolver names;
  private final Map<String, Proposals> byTeam = new LinkedHashMap<>();

  TeamDeclarations(Installer installer) {
    this.installer = installer;
    this.world = installer.world;
    this.names = installer.names();
  }

  /** The team's object that a header is about, which may be still to make; null after an error. */
  @Nullable ObjId identify(Identifier header, TeamName name, Diagnostics diagnostics) {
    ObjId team = names.team(name);
    String holder = TeamName.spell(name.team());
    String refusal = team == null ? holder + " is no team and no player" : refusalOf(name, team);
    if (team == null || refusal != null) {
      diagnostics.error(header.span(), String.valueOf(refusal));
      return null;
    }
    Object held = names.lookUp(header.key());
    if (held instanceof ObjId id && (names.isDeclared(header.key()) || belongsTo(team, id))) {
      names.declare(header.key(), id);
      return id;
    } else if (held == null || (held instanceof ObjId && world.find(held) == null)) {
      ObjId id = names.newId();
      names.declare(header.key(), id);
      return id;
    }
    String message = "%s.%s stands for %s, which %1$s does not own";
    diagnostics.error(
        header.span(), message.formatted(holder, name.variable(), Values.describe(held)));
    return null;
  }

  private @Nullable String refusalOf(TeamName name, ObjId team) {
    WorldObject holder = world.find(team);
    if (Names.isReserved(name.variable())) {
      return "'" + name.variable() + "' is a reserved word, so it cannot be a name";
    } else if (name.variable().length() > TeamName.MAX_LENGTH) {
      return "a team's name for an object has at most " + TeamName.MAX_LENGTH + " characters";
    } else if (holder == null) {
      return null;
    } else if (!installer.editor().controls(holder)) {
      return "you do not control " + TeamName.spell(name.team());
    }
    String key = Strings.fold(name.variable());
    int index = holder.shape().indexOf(key);
    boolean isTaken =
        index >= 0
            ? !holder.shape().variable(index).isPublic()
            : holder.get(key) != null || holder.kind().method(key) != null;
    String taken =
        "%s has a private or inherited variable '%s', or such a method; choose another name";
    return isTaken ? taken.formatted(TeamName.spell(name.team()), name.variable()) : null;
  }

  /** A destroyed object was the team's if the file that was last imported for it said so. */
  private boolean belongsTo(ObjId team, ObjId id) {
    WorldObject object = world.find(id);
    if (object != null) {
      return object.owner().equals(team) && !object.equals(team);
    }
    return installer.mode().isImport()
        && new Fingerprints(installer.bases().get(id, MergeBases.Kind.WRITTEN))
            .has(Clauses.OWNER, new Part.Fact(Clauses.OWNER, team));
  }

  /** Notes a name for {@link #publish}. */
  void propose(TeamName name, CoolObject source) {
    ObjId team = names.team(name);
    WorldObject holder = world.find(team);
    Object held = holder == null ? null : name.valueOn(holder);
    boolean replacesDestroyed = held instanceof ObjId && world.find(held) == null;
    byTeam
        .computeIfAbsent(name.team(), key -> new Proposals(new NewNames(), source))
        .names()
        .add(name.variable(), source.id(), replacesDestroyed);
  }

  /** Gives each team its new names. Call it once the teams themselves are installed. */
  void publish() {
    byTeam.forEach(
        (prefix, proposals) -> {
          WorldObject team = world.find(names.team(new TeamName(prefix, "")));
          try {
            if (team != null) {
              proposals.names().giveTo(world, team, installer.editor());
            }
          } catch (CoolError refusal) {
            CoolObject first = proposals.first();
            installer.report.include(first.diagnostics());
            first.diagnostics().error(first.header(), String.valueOf(refusal.getMessage()));
          }
        });
  }
}
