package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import permafrost.lang.Modifier;
import permafrost.task.Outcome;
import permafrost.testing.Seeds;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.world.Members;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Runs random chains of calls in random worlds, and checks the authority that each call gets. */
class AuthorityPropertyTest {
  private static final int WORLDS = 60;
  private static final int CHAINS = 60;
  private static final int OBJECTS = 8;

  /** Gives its own authority, and those of the calls that the list asks for. */
  private static final String METHOD =
      """
      method %s(list calls)
        return {authority(), @(calls ? calls[1][1].(calls[1][2])(calls[2..]) : {})};
      endmethod
      """;

  private record Call(WorldObject self, Routine routine, WorldObject callers, WorldObject own) {}

  @Test
  void noCallHasARightThatItsAuthorOrWhoeverChoseItsVariablesLacks() {
    int callsAsTeam = 0;
    for (int seed = 0; seed < WORLDS; seed++) {
      RandomWorld random = new RandomWorld(seed, 3);
      for (Call call : random.calls()) {
        Set<Object> rights = random.rightsSeenIn(call.own);
        for (WorldObject bound : boundsOf(call)) {
          assertThat(random.rightsDueTo(bound)).as("seed %d: %s", seed, call).containsAll(rights);
        }
        callsAsTeam += call.own.isTeam() && !call.own.equals(call.routine.author()) ? 1 : 0;
      }
    }
    assertThat(callsAsTeam).isGreaterThan(100);
  }

  @Test
  void aMembersCodeOnHerTeamsObjectRunsAsTheTeam() {
    for (int seed = 0; seed < WORLDS; seed++) {
      RandomWorld random = new RandomWorld(seed, 3);
      for (Call call : random.calls()) {
        WorldObject author = call.routine.author();
        WorldObject owner = call.self.owner();
        if (!author.isWizard()
            && !call.routine.is(Modifier.PRIVILEGED)
            && random.rightsDueTo(author).containsAll(random.rightsDueTo(owner))) {
          assertThat(call.own).as("seed %d: %s", seed, call).isEqualTo(owner);
        }
      }
    }
  }

  @Test
  void withNoTeamsTheAuthorityIsTheOneNonWizardOrNobody() {
    for (int seed = 0; seed < WORLDS; seed++) {
      RandomWorld random = new RandomWorld(seed, 0);
      for (Call call : random.calls()) {
        WorldObject author = call.routine.author();
        if (author.isWizard() || !call.routine.is(Modifier.PRIVILEGED)) {
          // Where two differ, it is the one who is no wizard, or nobody if neither is.
          List<WorldObject> bounds = boundsOf(call);
          List<WorldObject> nonWizards =
              bounds.stream().filter(each -> !each.isWizard()).distinct().toList();
          WorldObject expected =
              switch (nonWizards.size()) {
                case 0 -> bounds.get(0);
                case 1 -> nonWizards.get(0);
                default -> random.world.nobody();
              };
          assertThat(call.own).as("seed %d: %s", seed, call).isEqualTo(expected);
        }
      }
    }
  }

  /** Everyone whose rights bound those of a call. */
  private static List<WorldObject> boundsOf(Call call) {
    WorldObject author = call.routine.author();
    WorldObject owner = call.self.owner();
    if (call.routine.is(Modifier.PRIVILEGED)) {
      return List.of(author);
    } else if (!author.isWizard()) {
      return List.of(author, owner);
    }
    List<WorldObject> bounds = new ArrayList<>(List.of(call.callers, owner));
    if (owner.isWizard()) {
      call.self.kind().ancestors().forEach(ancestor -> bounds.add(ancestor.owner()));
    }
    return bounds;
  }

  /** Players of every role, teams within teams, and objects with a method each. */
  private static final class RandomWorld {
    final World world = new World();
    private final Sandbox sandbox = new Sandbox(world);
    private final Random random;
    private final List<WorldObject> owners = new ArrayList<>();
    private final List<WorldObject> objects = new ArrayList<>();

    RandomWorld(long seed, int teams) {
      random = Seeds.random(seed);
      List.of(Role.PLAYER, Role.BUILDER, Role.PROGRAMMER, Role.PROGRAMMER, Role.WIZARD)
          .forEach(this::addPlayer);
      IntStream.range(0, teams).forEach(number -> addTeam("team" + number));
      IntStream.range(0, OBJECTS).forEach(number -> addObject("m" + number));
      world.transaction().commit();
    }

    private void addPlayer(Role role) {
      WorldObject player = world.create(List.of(), world.system());
      world.setOwner(player, player);
      world.setStatus(player, player.status().withRole(role));
      owners.add(player);
    }

    private void addTeam(String name) {
      WorldObject team = world.create(List.of(), world.system());
      world.teams().name(team, name);
      world.teams().update(team.team().withMembers(List.copyOf(someOf(owners, 0.4))));
      owners.add(team);
    }

    private void addObject(String method) {
      WorldObject object = world.create(someOf(objects, 0.25), oneOf(owners));
      Set<Modifier> modifiers = random.nextInt(8) == 0 ? Set.of(Modifier.PRIVILEGED) : Set.of();
      WorldObject author = random.nextInt(3) == 0 ? world.system() : oneOf(owners);
      String source = (modifiers.isEmpty() ? "" : "privileged ") + METHOD.formatted(method);
      var routine = new Routine(Routine.Form.METHOD, method, modifiers, source, object, author);
      world.setMembers(object, Members.NONE.toBuilder().put(routine).build(), author);
      objects.add(object);
    }

    List<Call> calls() {
      List<Call> calls = new ArrayList<>();
      for (int i = 0; i < CHAINS; i++) {
        calls.addAll(runChain());
      }
      return calls;
    }

    private List<Call> runChain() {
      List<WorldObject> selves = Stream.generate(() -> oneOf(objects)).limit(4).toList();
      List<Routine> routines = selves.stream().map(this::methodOf).toList();
      Object[] messages =
          IntStream.range(1, selves.size())
              .mapToObj(i -> CoolList.of(selves.get(i), routines.get(i).name()))
              .toArray();
      WorldObject callers = oneOf(owners);
      Outcome outcome =
          sandbox
              .machine
              .scheduler()
              .call(callers, callers, selves.get(0), routines.get(0).name(), CoolList.of(messages));
      List<Call> calls = new ArrayList<>();
      for (Object authority : (CoolList) ((Outcome.Returned) outcome).value()) {
        int depth = calls.size();
        calls.add(
            new Call(selves.get(depth), routines.get(depth), callers, (WorldObject) authority));
        callers = (WorldObject) authority;
      }
      return calls;
    }

    private Routine methodOf(WorldObject self) {
      List<WorldObject> line = new ArrayList<>(self.kind().ancestors());
      line.add(self);
      return oneOf(line).members().routines().findFirst().orElseThrow();
    }

    /**
     * The roles that an authority has and the objects that it controls, as the server sees them.
     */
    Set<Object> rightsSeenIn(WorldObject authority) {
      Set<Object> rights = new HashSet<>(world.select(authority::controls));
      Stream.of(Role.values()).filter(authority.role()::includes).forEach(rights::add);
      return rights;
    }

    /** The same, worked out from the lists of members. */
    Set<Object> rightsDueTo(WorldObject who) {
      Set<ObjId> controlled = new HashSet<>(Set.of(who));
      for (WorldObject owner : owners) { // A team's members are all older than it.
        if (owner.isTeam() && owner.team().members().stream().anyMatch(controlled::contains)) {
          controlled.add(owner);
        }
      }
      Set<Object> rights =
          new HashSet<>(world.select(each -> who.isWizard() || controlled.contains(each.owner())));
      Stream.of(Role.values()).filter(who.role()::includes).forEach(rights::add);
      return rights;
    }

    private <T> T oneOf(List<T> all) {
      return all.get(random.nextInt(all.size()));
    }

    private <T> List<T> someOf(List<T> all, double share) {
      return all.stream().filter(each -> random.nextDouble() < share).toList();
    }
  }
}
