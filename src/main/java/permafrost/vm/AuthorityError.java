package permafrost.vm;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Modifier;
import permafrost.value.CoolError;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/**
 * An E_PERM for a right that some code's authority lacks. Code often catches these, so the reason
 * why it had that authority is worked out only for a traceback.
 */
final class AuthorityError extends CoolError {
  private static final long serialVersionUID = 1;

  private final transient WorldObject authority;

  /** The object that the authority had to control, or null if it needed a role. */
  private final transient @Nullable WorldObject target;

  private final Role role;

  private AuthorityError(
      String message, WorldObject authority, @Nullable WorldObject target, Role role) {
    super(E_PERM, message);
    this.authority = authority;
    this.target = target;
    this.role = role;
  }

  static AuthorityError ofRole(Vm vm, Role role, WorldObject authority) {
    String message = "that needs the authority of a " + role.word() + butRunsAs(vm, authority);
    return new AuthorityError(message, authority, null, role);
  }

  static AuthorityError ofControl(Vm vm, WorldObject object, WorldObject authority) {
    String message = "that needs an authority that controls " + object + butRunsAs(vm, authority);
    return new AuthorityError(message, authority, object, Role.NONE);
  }

  static AuthorityError ofProtected(String method, WorldObject self, WorldObject callerAuthority) {
    String message = "the method '" + method + "' of " + self + " is protected";
    return new AuthorityError(message, callerAuthority, self, Role.NONE);
  }

  private static String butRunsAs(Vm vm, WorldObject authority) {
    return ", but this code runs as " + vm.describeOwner(authority);
  }

  /** Why the code had its authority, and what would mend that, given the calls that it left. */
  @Nullable String explain(Vm vm, List<Traceback.Call> calls) {
    Traceback.Call cause = decidingCall(vm, calls);
    if (cause == null) {
      return remedy(vm);
    }
    String remedy = authority.id() < 0 ? remedyForNobody(vm, cause) : remedy(vm);
    return remedy == null ? null : reason(vm, cause) + " " + remedy;
  }

  /**
   * The call from which on the code has had its authority: the innermost that is not just a
   * wizard's method passing on its caller's.
   */
  private Traceback.@Nullable Call decidingCall(Vm vm, List<Traceback.Call> calls) {
    Traceback.Call lowering = null;
    for (Traceback.Call call : calls) {
      Routine routine = call.routine();
      WorldObject owner = call.self().owner();
      if (!routine.author().isWizard()) {
        return authorityOf(vm, call).equals(authority) ? call : lowering;
      } else if (!owner.isWizard() && (authority.id() < 0 || owner.isTeam())) {
        lowering = call;
      }
    }
    return lowering;
  }

  private static WorldObject authorityOf(Vm vm, Traceback.Call call) {
    Routine routine = call.routine();
    return routine.is(Modifier.PRIVILEGED)
        ? routine.author()
        : Authority.lesser(vm.world(), routine.author(), call.self().owner());
  }

  private String reason(Vm vm, Traceback.Call call) {
    WorldObject author = call.routine().author();
    String start = call.place(vm.world()) + " runs as " + vm.describeOwner(authority);
    String owner = "this (" + call.self() + ") belongs to " + vm.describeOwner(call.self().owner());
    if (author.isWizard()) {
      return start
          + ": it is a wizard's, so it has no more rights than its caller, and "
          + owner
          + ".";
    } else if (author.equals(authority)) {
      return start + ", its author.";
    }
    return start + ": its author is " + vm.describeOwner(author) + ", and " + owner + ".";
  }

  private static String remedyForNobody(Vm vm, Traceback.Call call) {
    Routine routine = call.routine();
    if (routine.author().isWizard()) {
      return "To mend that, call it from the code of "
          + vm.describeOwner(call.self().owner())
          + ".";
    } else if (!routine.author().controls(routine.definer())) {
      return "To mend that, its owner can type \"@adopt " + routine.definer() + "\".";
    }
    return "To mend that, its author can make it privileged, or join a team that owns "
        + call.self()
        + ". See \"help rights\".";
  }

  private @Nullable String remedy(Vm vm) {
    if (target == null) {
      if (role == Role.WIZARD) {
        return null;
      }
      return authority.isTeam()
          ? "A team cannot write code; a programmer does that in person."
          : "A wizard gives roles, with @role.";
    }
    WorldObject owner = target.owner();
    if (target.isPlayer()) {
      return "Only a wizard controls another player.";
    }
    String fact = target + " belongs to " + vm.describeOwner(owner);
    if (owner.isTeam()) {
      return fact + ", whose lead can add members.";
    }
    return fact + ", who can offer a method for this, or give it to a team.";
  }
}
