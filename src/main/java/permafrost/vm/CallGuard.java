package permafrost.vm;

import static permafrost.value.ErrorCode.E_MAXREC;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.NeverInline;
import permafrost.world.Payers;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The checks on entering one routine: who may call it, what that costs, its <i>authority</i> (the
 * player or team whose rights it has) and its <i>payer</i> (who is charged for what it makes the
 * server keep or send). It is a record since the JIT compiler folds the fields of a constant record
 * into the code.
 */
public record CallGuard(
    World world,
    Payers payers,
    String name,
    WorldObject author,
    boolean isBySystem,
    boolean isPrivileged,
    boolean isProtected,
    int ticks) {

  /**
   * The first thing that compiled code does: admits a call, and gives its authority. Null means
   * that the call has another payer than its caller, and must be made through {@link #callAsPayer}.
   */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  public @Nullable WorldObject enter(
      Slice slice, WorldObject self, WorldObject caller, WorldObject callerAuthority, int depth) {
    if (depth > slice.maxDepth) {
      throw tooDeep(slice);
    }
    checkCaller(self, caller, callerAuthority);
    if (changesNothing(self, callerAuthority)) {
      slice.charge(ticks);
      return callerAuthority;
    }
    WorldObject authority = authority(self, callerAuthority);
    if (authority != payers.current() && hasAnotherPayer(authority, callerAuthority)) {
      return null;
    }
    slice.charge(ticks);
    return authority;
  }

  /**
   * Makes a call again with its own payer. Other calls thus have nothing to restore as they end.
   */
  @NeverInline
  public Object callAsPayer(
      Code code,
      Slice slice,
      WorldObject self,
      Object args,
      WorldObject caller,
      WorldObject callerAuthority,
      int depth) {
    WorldObject payer = payer(authority(self, callerAuthority), callerAuthority);
    return payers.whilePaying(
        payer, () -> code.call(slice, self, args, caller, callerAuthority, depth));
  }

  /**
   * Who pays for a call: the first of its author, its authority and its caller's authority who is
   * no wizard. Null if there is none, and the caller's payer goes on paying.
   */
  @Nullable WorldObject payer(WorldObject authority, WorldObject callerAuthority) {
    if (!author.isWizard()) {
      return author;
    } else if (canPay(authority)) {
      return authority;
    }
    return canPay(callerAuthority) ? callerAuthority : null;
  }

  @SuppressWarnings("ReferenceEquality") // callAsPayer sets the very instance that is compared.
  private boolean hasAnotherPayer(WorldObject authority, WorldObject callerAuthority) {
    WorldObject payer = payer(authority, callerAuthority);
    return payer != null && payer != payers.current();
  }

  private static boolean canPay(WorldObject authority) {
    return authority.id() >= 0 && !authority.isWizard();
  }

  /**
   * Whether this is the commonest of calls that keep their caller's authority and payer: {@code #0}
   * is author and owner, and the caller pays already or never does.
   */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  private boolean changesNothing(WorldObject self, WorldObject callerAuthority) {
    if (!isBySystem || author != self.owner()) {
      return false;
    }
    return callerAuthority == author
        || (!isPrivileged && (callerAuthority == payers.current() || callerAuthority.isWizard()));
  }

  /** Raises E_PERM if the routine is protected from this caller. */
  public void checkCaller(WorldObject self, WorldObject caller, WorldObject callerAuthority) {
    if (!admits(self, caller, callerAuthority)) {
      throw AuthorityError.ofProtected(name, self, callerAuthority);
    }
  }

  boolean admits(WorldObject self, WorldObject caller, WorldObject callerAuthority) {
    return !isProtected || caller.equals(self) || callerAuthority.controls(self);
  }

  /**
   * Code is never more powerful than its author, nor a wizard's code than its caller, nor any code
   * than the owner of {@code this}, who chose its variables. A privileged method answers for
   * itself.
   */
  WorldObject authority(WorldObject self, WorldObject callerAuthority) {
    if (isPrivileged) {
      return author;
    }
    WorldObject owner = self.owner();
    if (!author.isWizard()) {
      return Authority.lesser(world, author, owner);
    }
    WorldObject acting = Authority.lesser(world, callerAuthority, owner);
    boolean isCore = owner.id() == 0;
    return !isCore && owner.isWizard() ? cappedByAncestors(acting, self) : acting;
  }

  /**
   * Whoever owns an ancestor chooses variables and overrides too, and could steer a wizard's code
   * on a wizard's object. A wizard herself is exempt, as she cannot be given such an ancestor.
   */
  @NeverInline
  private WorldObject cappedByAncestors(WorldObject authority, WorldObject self) {
    WorldObject acting = authority;
    List<WorldObject> owners = self.kind().ancestorOwners();
    for (int i = 0; i < owners.size() && !self.isPlayer(); i++) {
      acting = Authority.lesser(world, acting, owners.get(i));
    }
    return acting;
  }

  @NeverInline
  private static CoolError tooDeep(Slice slice) {
    return new CoolError(E_MAXREC, "calls can nest at most " + slice.maxDepth + " deep");
  }
}
