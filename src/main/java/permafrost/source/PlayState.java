package permafrost.source;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Type;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Tells the variables that play changes from those that a builder sets. The first kind is what the
 * code of the object or its ancestors assigns, apart from the core's texts: the core assigns a name
 * or a description when a builder asks. A wrong guess loses nothing, so the code is only skimmed.
 */
final class PlayState {
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?<!\\w|var )(\\w++)(?:\\[[^\\];]{0,80}+\\]){0,4}+ ?[-+*/%]?=(?![=>])"
              + "|setvar\\([^\"();]{0,40}+\"(\\w++)\"");

  /** The keys of the variables that one object's own code assigns. */
  private record Assigned(Set<String> byCore, Set<String> byOthers) {}

  private final World world;
  private final Map<Members, Assigned> assigned = new HashMap<>();

  PlayState(World world) {
    this.world = world;
  }

  boolean includes(WorldObject object, Variable variable) {
    String key = variable.key();
    world.charge(object.kind().ancestors().size());
    return Stream.concat(Stream.of(object), object.kind().ancestors().stream())
        .map(each -> assigned.computeIfAbsent(each.members(), this::skim))
        .anyMatch(
            found ->
                found.byOthers().contains(key)
                    || (variable.type() != Type.STR && found.byCore().contains(key)));
  }

  private Assigned skim(Members members) {
    Assigned found = new Assigned(new HashSet<>(), new HashSet<>());
    for (Routine routine : members.routines().toList()) {
      world.charge((long) Ticks.SYNC_CHARACTER * routine.source().length());
      Set<String> keys = routine.author().id() == 0 ? found.byCore() : found.byOthers();
      for (Matcher match = ASSIGNMENT.matcher(routine.source()); match.find(); ) {
        keys.add(Strings.fold(match.group(1) != null ? match.group(1) : match.group(2)));
      }
    }
    return found;
  }
}
