package permafrost.source.history;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import permafrost.source.Definition;
import permafrost.source.Part;
import permafrost.source.PartCodec;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Values;
import permafrost.world.Role;
import permafrost.world.Status;
import permafrost.world.World;

/**
 * What is kept of a destroyed object. Its definition is worked out only when it is stored or
 * brought back, so destroying costs the world's thread next to nothing.
 *
 * @param time in milliseconds since 1970
 * @param name the value of its variable of that name, cut short
 */
record Remains(
    long number,
    String shelf,
    ObjId object,
    long bytes,
    ObjId destroyer,
    long time,
    String name,
    ObjId owner,
    ObjId location,
    Status status,
    Supplier<Definition> definition)
    implements Ledger.Entry {

  static Remains decode(World world, long number, CoolList row) {
    Role role = Role.valueOf(row.get(8).toString());
    return new Remains(
        number,
        row.get(0).toString(),
        (ObjId) row.get(1),
        (Long) row.get(2),
        (ObjId) row.get(3),
        (Long) row.get(4),
        row.get(5).toString(),
        (ObjId) row.get(6),
        (ObjId) row.get(7),
        new Status(role, Values.isTrue(row.get(9)), row.get(10).toString()),
        () -> decodeParts(world, (CoolList) row.get(11)));
  }

  private static Definition decodeParts(World world, CoolList stored) {
    List<Part> parts = new ArrayList<>();
    stored.forEach(part -> parts.add(PartCodec.decode(world, (CoolList) part)));
    return new Definition(parts);
  }

  @Override
  public Object toValue() {
    return CoolList.of(
        shelf,
        object,
        bytes,
        destroyer,
        time,
        name,
        owner,
        location,
        status.role().name(),
        Values.of(status.published()),
        status.state(),
        CoolList.of(definition.get().parts().stream().map(PartCodec::encode).toArray()));
  }
}
