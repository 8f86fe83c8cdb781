package permafrost.builtin;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import permafrost.command.Rules;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.Quota;
import permafrost.world.Quotas;
import permafrost.world.WorldObject;

/** Who pays for an object, and what each player may use. */
public final class QuotaBuiltins {
  private QuotaBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the player whose quota an object counts against. That is its owner, unless a wizard
          owns it and it was made by a non-wizard's doing, or `set_payer` has named another. Whoever
          pays for an object may destroy it.
          > payer(#0) => #0
          """)
  public static ObjId payer(Slice slice, WorldObject object) {
    return slice.world().payers().payerOf(object);
  }

  @Builtin(
      doc =
          """
          Makes a thing that a player holds count against her quota, and not its owner's, as a shop
          does with what it sells. Only for a rules object, whose authority must control the thing or
          one of its ancestors. Raises E_QUOTA if she has no room.
          > set_payer(create({}), this) raises E_PERM
          """)
  public static void setPayer(Frame frame, WorldObject thing, WorldObject who) {
    if (!Rules.govern(frame, who) || !who.equals(thing.location())) {
      throw new CoolError(E_PERM, "only a rules object can charge a player, for what she holds");
    }
    // She may then destroy it, which the code of an ancestor could do already.
    WorldObject authority = frame.authority();
    boolean isTrusted =
        authority.controls(thing)
            || thing.kind().ancestors().stream().anyMatch(authority::controls);
    if (!isTrusted || thing.owner().equals(thing)) {
      throw new CoolError(E_PERM, thing + " is not this code's to charge for");
    }
    frame.world().payers().transfer(thing, who);
  }

  @Builtin(
      doc =
          """
          Returns the objects of others that a player pays for, in order of id.
          > paid_for_by(#0) => {}
          """)
  public static CoolList paidForBy(Slice slice, ObjId who) {
    return Description.objects(slice, slice.world().payers().madeBy(who));
  }

  @Builtin(
      doc =
          """
          Returns what a controlled player or team uses and may use, as a map of `objects`, `bytes`,
          `tasks`, `max_objects`, `max_bytes` and `max_tasks`. The limits do not bind a wizard.
          > usage(#0)["max_objects"] => 1000
          """)
  public static CoolMap usage(Frame frame, WorldObject who) {
    frame.requireControl(who);
    Quotas quotas = frame.world().quotas();
    Description usage = new Description(frame.slice());
    for (Quota quota : Quota.values()) {
      usage.put(quota.word(), quotas.used(who, quota));
      usage.put("max_" + quota.word(), quotas.limit(who, quota));
    }
    return usage.build();
  }

  @Builtin(
      doc =
          """
          Sets one player's or team's limit of "objects", "bytes" or "tasks". Only for a wizard.
          > set_quota(this, "friends", 3) raises E_RANGE
          """)
  public static void setQuota(Frame frame, WorldObject who, String quota, long limit) {
    frame.requireWizard();
    for (Quota each : Quota.values()) {
      if (each.word().equalsIgnoreCase(quota) && limit >= 0) {
        frame.world().quotas().setLimit(who, each, limit);
        return;
      }
    }
    throw new CoolError(E_RANGE, "a quota is 0 or more objects, bytes or tasks");
  }
}
