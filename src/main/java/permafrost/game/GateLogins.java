package permafrost.game;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.net.Link;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Values;
import permafrost.world.Codec;
import permafrost.world.Fields;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Who is logged in behind a gate, and the number of her last line, in two tables of the world. The
 * number has its own, since it changes with most lines.
 *
 * <pre>
 * gate_logins: {session, address, secure, is answering, GMCP modules}, under the player's id
 * gate_lines: the number, under the same
 * </pre>
 */
final class GateLogins {
  /**
   * What a restart needs to take up a session.
   *
   * @param isAnswering whether her next line is a password or a text, and so must be no command
   */
  record Login(long session, Link.Origin origin, boolean isAnswering, CoolMap gmcpModules) {}

  private record LoginCodec(World world) implements Codec<Long, Login> {
    @Override
    public Object encode(Login login) {
      return CoolList.of(
          login.session,
          NetUtil.toAddressString(login.origin.address()),
          Values.of(login.origin.secure()),
          Values.of(login.isAnswering),
          login.gmcpModules);
    }

    @Override
    public Login decode(Long id, Object value) {
      Fields row = new Fields(world, value);
      long session = row.number();
      InetAddress address = NetUtil.createInetAddressFromIpAddressString(row.text());
      Link.Origin origin = new Link.Origin(address, "telnet", row.number() != 0);
      return new Login(session, origin, row.number() != 0, (CoolMap) row.next());
    }
  }

  private final World world;
  private final Table<Long, Login> logins;
  private final Table<Long, Long> lines;

  GateLogins(World world) {
    this.world = world;
    logins = world.open("gate_logins", new LoginCodec(world));
    lines = world.open("gate_lines", Codec.of(Long.class));
  }

  List<WorldObject> players() {
    return logins.rows().keySet().stream().sorted().map(world::reference).toList();
  }

  boolean has(WorldObject player) {
    return of(player) != null;
  }

  @Nullable Login of(WorldObject player) {
    return logins.get(player.id());
  }

  void put(WorldObject player, Login login) {
    logins.put(player.id(), login);
  }

  long lastLine(WorldObject player) {
    return Objects.requireNonNullElse(lines.get(player.id()), 0L);
  }

  void setLastLine(WorldObject player, long number) {
    if (lastLine(player) != number) {
      lines.put(player.id(), number);
    }
  }

  void remove(WorldObject player) {
    logins.remove(player.id());
    lines.remove(player.id());
  }
}
