package permafrost.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Values;
import permafrost.world.Codec;
import permafrost.world.Fields;
import permafrost.world.Index;
import permafrost.world.Table;
import permafrost.world.World;

/**
 * The sessions by which a browser logs in again without a password. The browser holds a random
 * token. The world's table holds only the token's hash, so a copy of the data folder lets nobody
 * in.
 *
 * <p>Whatever changes a session must be called within a transaction.
 */
public final class Sessions {
  static final int MAX_PER_ACCOUNT = 10;
  private static final int TOKEN_BYTES = 32;
  private static final Duration LIFETIME = Duration.ofHours(12);
  private static final Duration REMEMBERED_LIFETIME = Duration.ofDays(30);

  /** Bounds the writes that a browser can cause by asking for renewals. */
  private static final Duration BETWEEN_RENEWALS = Duration.ofMinutes(5);

  /**
   * One row of the table.
   *
   * @param lastUsed in milliseconds since 1970
   * @param remembered whether she asked to stay logged in on that device
   */
  public record Session(String hash, ObjId player, long lastUsed, boolean remembered) {
    long expiry() {
      return lastUsed + (remembered ? REMEMBERED_LIFETIME : LIFETIME).toMillis();
    }
  }

  private record SessionCodec(World world) implements Codec<String, Session> {
    @Override
    public Object encode(Session session) {
      return CoolList.of(session.player, session.lastUsed, Values.of(session.remembered));
    }

    @Override
    public Session decode(String hash, Object value) {
      Fields row = new Fields(world, value);
      return new Session(hash, row.id(), row.number(), row.number() != 0);
    }
  }

  private final Table<String, Session> table;
  private final Index<Long, String> byPlayer;

  Sessions(World world) {
    table = world.open("sessions", new SessionCodec(world));
    byPlayer = table.index(session -> Set.of(session.player.id()));
  }

  public static String randomToken() {
    byte[] bytes = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** A token is too long to guess, so unlike a password it needs no salt or slow hash. */
  public static String hashOf(String token) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
      return HexFormat.of().formatHex(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256", e);
    }
  }

  /** Adds a session, in place of the one nearest its expiry if the account has no room. */
  public void add(Session session) {
    List<Session> others = of(session.player);
    if (others.size() >= MAX_PER_ACCOUNT) {
      others.stream()
          .min(Comparator.comparingLong(Session::expiry))
          .map(Session::hash)
          .ifPresent(this::end);
    }
    table.put(session.hash, session);
  }

  /** The session with this hash, unless it has expired or been ended. */
  public @Nullable Session find(String hash, long now) {
    Session session = table.get(hash);
    return session != null && now < session.expiry() ? session : null;
  }

  /** Starts its lifetime again. */
  public void renew(Session session, long now) {
    if (now - session.lastUsed >= BETWEEN_RENEWALS.toMillis()) {
      table.put(session.hash, new Session(session.hash, session.player, now, session.remembered));
    }
  }

  public void end(String hash) {
    table.remove(hash);
  }

  public void endAll(ObjId player) {
    of(player).forEach(session -> end(session.hash));
  }

  public boolean existFor(ObjId player) {
    return !byPlayer.get(player.id()).isEmpty();
  }

  private List<Session> of(ObjId player) {
    return byPlayer.get(player.id()).stream().map(table::get).filter(Objects::nonNull).toList();
  }
}
