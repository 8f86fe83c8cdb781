package permafrost.world;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;

/** What each owner uses and may use. */
public final class Quotas {
  /** The bound on what all owners keep together, which is the memory of the host. */
  public interface Headroom {
    /** Whether an owner who uses so many bytes may have just grown by this many. */
    boolean allows(long bytesUsed, long growth);
  }

  private final Table<String, Long> exceptions;
  private final Map<Quota, Long> defaults = new EnumMap<>(Quota.class);

  private Headroom headroom = (bytesUsed, growth) -> true;

  Quotas(World world) {
    exceptions = world.open("quotas", Codec.of(Long.class));
  }

  public void setDefault(Quota quota, long limit) {
    defaults.put(quota, limit);
  }

  public void setHeadroom(Headroom newHeadroom) {
    headroom = newHeadroom;
  }

  /** Gives one owner a limit of her own. */
  public void setLimit(WorldObject owner, Quota quota, long limit) {
    exceptions.put(key(owner, quota), limit);
  }

  public long limit(WorldObject owner, Quota quota) {
    Long own = ownLimit(owner, quota);
    return own != null ? own : defaults.getOrDefault(quota, quota.standardLimit);
  }

  /** The limit that this owner was given, or null if the default holds for her. */
  public @Nullable Long ownLimit(WorldObject owner, Quota quota) {
    return exceptions.isEmpty() ? null : exceptions.get(key(owner, quota));
  }

  public void removeOwnLimit(WorldObject owner, Quota quota) {
    exceptions.remove(key(owner, quota));
  }

  public long used(WorldObject owner, Quota quota) {
    Dependents owned = owner.dependents;
    if (owned == null) {
      return 0;
    }
    return switch (quota) {
      // A player owns herself, but is not one of the objects that she has made.
      case OBJECTS -> owned.objects - (owner.owner().equals(owner) ? 1 : 0);
      case BYTES -> owned.bytes;
      case TASKS -> owned.tasks;
    };
  }

  /**
   * Makes all that an owner uses count against a sponsor's quotas as well as her own, or with null,
   * no longer. A sponsor must have none itself. This is not stored.
   */
  public void setSponsor(WorldObject owner, @Nullable WorldObject sponsor) {
    owner.dependents().setSponsor(sponsor);
  }

  public boolean hasRoom(WorldObject owner, Quota quota, long more) {
    return whoLacksRoom(owner, quota, more) == null;
  }

  /** Raises E_QUOTA unless the owner has room for this much more. */
  public void require(WorldObject owner, Quota quota, long more) {
    WorldObject full = whoLacksRoom(owner, quota, more);
    if (full != null) {
      throw new CoolError(
          E_QUOTA, full + " may have at most " + limit(full, quota) + " " + quota.word());
    }
  }

  /** The owner or her sponsor, or null if both have room. */
  private @Nullable WorldObject whoLacksRoom(WorldObject owner, Quota quota, long more) {
    if (owner.isWizard()) {
      return null;
    } else if (used(owner, quota) + more > limit(owner, quota)) {
      return owner;
    }
    WorldObject sponsor = owner.dependents == null ? null : owner.dependents.sponsor;
    return sponsor == null ? null : whoLacksRoom(sponsor, quota, more);
  }

  /**
   * Raises E_QUOTA unless a payer's quota has room for so many bytes that are not yet counted, and
   * the server has the memory for what she has grown by.
   */
  public void requireBytes(WorldObject payer, long uncounted, long growth) {
    require(payer, Quota.BYTES, uncounted);
    if (growth > 0) {
      requireHeadroom(payer, growth);
    }
  }

  /** Raises E_QUOTA unless the server has the memory for what a non-wizard adds. */
  public void requireHeadroom(WorldObject owner, long growth) {
    if (!owner.isWizard() && !headroom.allows(used(owner, Quota.BYTES) + growth, growth)) {
      throw new CoolError(E_QUOTA, "the server is short of memory, so nothing more can be stored");
    }
  }

  /** Counts waiting tasks and their frames against an owner, or, with negative numbers, off. */
  public void countTasks(WorldObject owner, int tasks, long bytes) {
    owner.dependents().add(0, bytes, tasks);
  }

  private static String key(WorldObject owner, Quota quota) {
    return owner + " " + quota.word();
  }
}
