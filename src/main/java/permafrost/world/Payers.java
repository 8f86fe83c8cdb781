package permafrost.world;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;

/**
 * Who pays for what is done to wizards' objects. Wizards have no quotas, so without this anyone
 * could fill the server through a wizard's method that clones or stores.
 *
 * <p>The <i>payer</i> of running code is the nearest authority or author on the stack who is no
 * wizard. A wizard's object counts among the objects of the payer who made it, and its growth among
 * the bytes of the payer who caused it, until it shrinks, changes owner or is destroyed.
 *
 * <p>Anyone's object can also be {@linkplain #transfer made to count} against a player. Its owner
 * is then <i>relieved</i> of it, and has a negative share of its bytes.
 *
 * <pre>row = {maker or #-1, [payer => bytes], relieved owner if any}, under the object's id</pre>
 */
public final class Payers {
  /** An object that nobody made at her own cost has this much for free, as most stay this small. */
  private static final int FREE_BYTES = 4 << 10;

  private record Shares(ObjId maker, CoolMap bytes, ObjId relieved) {
    static final Shares NONE = new Shares(ObjId.NOTHING, CoolMap.EMPTY, ObjId.NOTHING);

    boolean hasMaker() {
      return maker.id() >= 0;
    }

    long bytesOf(Object payer) {
      return bytes.get(payer) instanceof Long share ? share : 0;
    }

    Shares plus(Object payer, long more) {
      long share = bytesOf(payer) + more;
      CoolMap changed = share == 0 ? bytes.without(payer) : bytes.with(payer, share);
      return new Shares(maker, changed, relieved);
    }
  }

  private static final class SharesCodec implements Codec<Long, Shares> {
    @Override
    public Object encode(Shares shares) {
      return shares.relieved.id() < 0
          ? CoolList.of(shares.maker, shares.bytes)
          : CoolList.of(shares.maker, shares.bytes, shares.relieved);
    }

    @Override
    public Shares decode(Long id, Object value) {
      CoolList row = (CoolList) value;
      ObjId relieved = row.size() > 2 ? (ObjId) row.get(2) : ObjId.NOTHING;
      return new Shares((ObjId) row.get(0), (CoolMap) row.get(1), relieved);
    }
  }

  private final World world;
  private final Table<Long, Shares> table;
  private final Index<ObjId, Long> idsByMaker;
  private @Nullable WorldObject current;

  Payers(World world) {
    this.world = world;
    table = world.open("payers", new SharesCodec());
    idsByMaker = table.index(shares -> shares.hasMaker() ? Set.of(shares.maker) : Set.of());
  }

  /** The payer of the running code, or null if only wizards are behind it. */
  public @Nullable WorldObject current() {
    return current;
  }

  /**
   * Runs code at a payer's cost, or with null at the present one's. What it changes is billed to
   * her even if it raises an error, and is checked when the savepoint around it is released.
   */
  @SuppressWarnings("ReferenceEquality") // Callers compare the current payer by identity.
  public <T> T whilePaying(@Nullable WorldObject payer, Supplier<T> code) {
    if (payer == null || payer == current) {
      return code.get();
    }
    WorldObject outer = current;
    Transaction.Savepoint savepoint = world.transaction().savepoint();
    current = payer;
    try {
      return code.get();
    } finally {
      try {
        world.transaction().releaseAndBill(savepoint, payer);
      } finally {
        current = outer;
      }
    }
  }

  /** Whose quotas bound what the running code makes for this owner. */
  public WorldObject payerFor(WorldObject owner) {
    return current != null && owner.isWizard() ? current : owner;
  }

  /** Whose quota an object counts against: its maker's if she pays for it, or else its owner's. */
  public WorldObject payerOf(WorldObject object) {
    WorldObject maker = table.isEmpty() ? null : world.find(sharesIn(object).maker);
    return maker != null ? maker : object.owner();
  }

  /** The objects of others that this player pays for having made, in order of id. */
  public List<WorldObject> madeBy(ObjId payer) {
    Set<Long> ids = idsByMaker.get(payer);
    world.charge(2L * ids.size());
    return ids.stream().sorted().map(world::reference).toList();
  }

  /** Notes an object that the running code has just made. */
  void made(WorldObject object) {
    if (current != null && object.owner().isWizard()) {
      table.put(object.id(), new Shares(current, CoolMap.EMPTY, ObjId.NOTHING));
      countUndoably(current, 1, 0);
    }
  }

  /**
   * Makes an object count against a player in place of whoever paid for it. She pays for no more
   * than its first bytes, since it is the owner who decides how big it is. Raises E_QUOTA, with
   * nothing changed, if she has no room.
   */
  public void transfer(WorldObject object, WorldObject payer) {
    if (payerOf(object).equals(payer)) {
      return;
    }
    long bytes = Math.min(object.state.bytes(), FREE_BYTES);
    world.quotas().require(payer, Quota.OBJECTS, 1);
    world.quotas().require(payer, Quota.BYTES, bytes);
    release(object);
    WorldObject owner = object.owner();
    if (owner.equals(payer)) {
      return;
    }
    ObjId relieved = owner.isWizard() ? ObjId.NOTHING : owner;
    Shares shares = charge(new Shares(payer, CoolMap.EMPTY, relieved), payer, bytes);
    table.put(object.id(), owner.isWizard() ? shares : charge(shares, owner, -bytes));
    countUndoably(payer, 1, 0);
    countUndoably(relieved, -1, 0);
  }

  /** Charges or refunds a change in the size of a wizard's object, and gives the bytes charged. */
  long resized(WorldObject object, long before, long after) {
    if (table.isEmpty() && (current == null || after <= FREE_BYTES)) {
      return 0;
    }
    Shares shares = sharesIn(object);
    long free = shares.hasMaker() ? 0 : FREE_BYTES;
    long growth = Math.max(after, free) - Math.max(before, free);
    if (growth > 0 && current != null) {
      store(object, charge(shares, current, growth));
      return growth;
    }
    if (growth < 0 && !shares.bytes.isEmpty()) {
      store(object, refund(shares, current, -growth));
    }
    return 0;
  }

  /** Ends all paying for an object. */
  void release(WorldObject object) {
    if (!table.isEmpty()) {
      Shares shares = sharesIn(object);
      table.remove(object.id());
      countUndoably(shares.maker, -1, 0);
      countUndoably(shares.relieved, 1, 0);
      shares.bytes.forEach((payer, bytes) -> countUndoably(payer, 0, -(Long) bytes));
    }
  }

  /** Makes the objects that were transferred to a payer count against their owners again. */
  void endTransfersTo(WorldObject payer) {
    if (!table.isEmpty()) {
      madeBy(payer).stream().filter(each -> !each.owner().isWizard()).forEach(this::release);
    }
  }

  /** Counts the rows of a world that has just been loaded. */
  void countStored() {
    for (Shares shares : table.rows().values()) {
      count(shares.maker, 1, 0);
      count(shares.relieved, -1, 0);
      shares.bytes.forEach((payer, bytes) -> count(payer, 0, (Long) bytes));
    }
  }

  /** Whoever made it shrink gets hers back first, and then those who have paid longest. */
  private Shares refund(Shares shares, @Nullable WorldObject shrinker, long bytes) {
    Shares rest = shares;
    long left = bytes;
    while (left > 0 && !rest.bytes.isEmpty()) {
      Object payer =
          shrinker != null && rest.bytesOf(shrinker) > 0 ? shrinker : rest.bytes.firstKey();
      long back = Math.min(left, rest.bytesOf(payer));
      rest = charge(rest, payer, -back);
      left -= back;
    }
    return rest;
  }

  private Shares charge(Shares shares, Object payer, long bytes) {
    countUndoably(payer, 0, bytes);
    return shares.plus(payer, bytes);
  }

  private Shares sharesIn(WorldObject object) {
    return Objects.requireNonNullElse(table.get(object.id()), Shares.NONE);
  }

  private void store(WorldObject object, Shares shares) {
    if (shares.hasMaker() || !shares.bytes.isEmpty()) {
      table.put(object.id(), shares);
    } else {
      table.remove(object.id());
    }
  }

  private void countUndoably(Object payer, int objects, long bytes) {
    count(payer, objects, bytes);
    world.transaction().onRollback(() -> count(payer, -objects, -bytes));
  }

  private void count(Object payer, int objects, long bytes) {
    long id = ((ObjId) payer).id();
    if (id >= 0) {
      world.reference(id).dependents().add(objects, bytes, 0);
    }
  }
}
