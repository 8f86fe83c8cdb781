package permafrost.http;

import static permafrost.value.ErrorCode.E_METHODNF;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.http.Route.Proof;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.Codec;
import permafrost.world.Fields;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The routes, by their names in lower case, in a table of the world. */
public final class Routes {
  static final String HANDLER = "on_http";
  static final Pattern NAME = Pattern.compile("[\\w-]{1,64}");

  private final World world;
  private final Table<String, Route> table;

  private record RouteCodec(World world) implements Codec<String, Route> {
    @Override
    public Object encode(Route route) {
      return CoolList.of(route.object(), route.proof().name(), route.secret(), route.header());
    }

    @Override
    public Route decode(String name, Object value) {
      Fields row = new Fields(world, value);
      return new Route(row.id(), Proof.valueOf(row.text()), row.text(), row.text());
    }
  }

  public Routes(World world) {
    this.world = world;
    table = world.open("routes", new RouteCodec(world));
  }

  @Nullable Route named(String name) {
    return table.get(Strings.fold(name));
  }

  void put(String name, WorldObject object, CoolMap check) {
    if (!NAME.matcher(name).matches()) {
      throw new CoolError(E_RANGE, "a route's name has up to 64 letters, digits, - and _");
    } else if (object.kind().method(HANDLER) == null) {
      throw new CoolError(E_METHODNF, world.nameOf(object) + " has no method " + HANDLER);
    }
    table.put(Strings.fold(name), read(new ObjId(object.id()), check));
  }

  private static Route read(ObjId object, CoolMap check) {
    if (check.size() == 0) {
      return new Route(object, Proof.NONE, "", "");
    }
    MapReader fields =
        new MapReader("a route's check", check, List.of("secret", "signature", "header"));
    boolean isSigned = fields.get("signature") != null;
    if (isSigned == (fields.get("secret") != null)) {
      throw new CoolError(E_RANGE, "a route's check needs either a secret or a signature");
    }
    Proof proof = isSigned ? Proof.SIGNATURE : Proof.SECRET;
    String secret = fields.text(proof.word(), "");
    if (!Secret.NAME.matcher(secret).matches()) {
      throw fields.mistake(proof.word(), "the name of a secret");
    }
    String header = fields.text("header", isSigned ? "x-hub-signature-256" : "authorization");
    return new Route(object, proof, Strings.fold(secret), MapReader.headerName(header));
  }

  /** Says whether there was such a route. */
  boolean remove(String name) {
    boolean existed = named(name) != null;
    table.remove(Strings.fold(name));
    return existed;
  }

  CoolMap all() {
    CoolMap.Builder all = CoolMap.builder();
    new TreeMap<>(table.rows()).forEach((name, route) -> all.put(name, describe(route)));
    return all.build();
  }

  private static CoolMap describe(Route route) {
    CoolMap open = CoolMap.EMPTY.with("object", route.object());
    return route.proof() == Proof.NONE
        ? open
        : open.with(route.proof().word(), route.secret()).with("header", route.header());
  }
}
