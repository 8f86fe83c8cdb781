package permafrost.builtin;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.List;
import java.util.function.Predicate;
import permafrost.lang.Modifier;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.world.Members;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.Verb;
import permafrost.world.WorldObject;

/** The code on an object that somebody else wrote, and taking it over. */
public final class AuthorshipBuiltins {
  private AuthorshipBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the methods, states and verbs of a controlled object that `adopt` would take over.
          Each is a map of `kind`, `name`, `author` and `lost`, which is 1 if it does not run with
          the rights of the object's owner.
          > foreign_code(create({})) => {}
          """)
  public static CoolList foreignCode(Frame frame, WorldObject object) {
    frame.requireControl(object);
    Members members = object.members();
    frame.slice().charge((long) Ticks.DEFINITION_PART * members.count());
    CoolList.Builder found = CoolList.builder();
    for (Routine routine : members.routines().filter(AuthorshipBuiltins::isAdoptable).toList()) {
      String kind = routine.form() == Routine.Form.STATE ? "state" : "method";
      boolean isLost =
          routine.is(Modifier.PRIVILEGED) || lacksOwnersRights(routine.author(), object);
      found.add(describe(frame, kind, routine.name(), routine.author(), isLost));
    }
    for (Verb verb : members.verbs()) {
      if (isForeign(verb.author(), object)) {
        boolean isLost = lacksOwnersRights(verb.author(), object);
        found.add(describe(frame, "verb", verb.names(), verb.author(), isLost));
      }
    }
    return found.build();
  }

  private static CoolMap describe(
      Frame frame, String kind, String name, WorldObject author, boolean isLost) {
    return new Description(frame.slice())
        .put("kind", kind)
        .put("name", name)
        .put("author", author)
        .put("lost", isLost)
        .build();
  }

  @Builtin(
      doc =
          """
          Makes an object's owner the author of its `foreign_code`, which gets her rights: read it
          first. Needs that programmer herself, or one on the team that owns it. What a wizard adopts
          loses the word `privileged`.
          """)
  public static void adopt(Frame frame, WorldObject object) {
    frame.requireRole(Role.PROGRAMMER);
    frame.requireControl(object);
    WorldObject author = frame.authority().authorOn(object);
    if (!author.equals(object.owner()) && !object.owner().isWizard()) {
      throw new CoolError(E_PERM, "only the owner of " + object + " can adopt its code");
    }
    signOver(frame, object, earlier -> isForeign(earlier, object), author);
  }

  /** Gives a new author the code on an object that some earlier authors wrote. */
  static void signOver(
      Frame frame, WorldObject object, Predicate<WorldObject> isEarlier, WorldObject author) {
    frame.slice().charge(Ticks.DEFINITION_PART * (1L + object.members().count()));
    if (object.members().authors().noneMatch(isEarlier)) {
      return;
    }
    List<Routine> taken =
        object
            .members()
            .routines()
            .filter(routine -> isEarlier.test(routine.author()) && !needsItsWizard(routine))
            .map(routine -> author.isWizard() ? routine.unprivileged() : routine)
            .toList();
    MethodBuiltins.edit(
        frame,
        object,
        members -> {
          taken.forEach(routine -> members.put(routine.signedBy(author)));
          members
              .verbs()
              .replaceAll(verb -> isEarlier.test(verb.author()) ? verb.signedBy(author) : verb);
        });
  }

  private static boolean isAdoptable(Routine routine) {
    return isForeign(routine.author(), routine.definer()) && !needsItsWizard(routine);
  }

  /** To each other, wizards are not foreign, since their code has the same rights. */
  private static boolean isForeign(WorldObject author, WorldObject object) {
    WorldObject owner = object.owner();
    return !author.equals(owner) && !(author.isWizard() && owner.isWizard());
  }

  private static boolean needsItsWizard(Routine routine) {
    return routine.author().isWizard()
        && (routine.is(Modifier.PRIVILEGED) || routine.is(Modifier.NATIVE));
  }

  /** A wizard's code has only its caller's rights. */
  private static boolean lacksOwnersRights(WorldObject author, WorldObject object) {
    return author.isWizard() || !author.covers(object.owner());
  }
}
