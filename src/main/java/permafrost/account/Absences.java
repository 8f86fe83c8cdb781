package permafrost.account;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.world.Codec;
import permafrost.world.Fields;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The players of this world who are visiting another, in a table of the world, so that a restart
 * can bring them back.
 *
 * <pre>row = {world, the place that she left}, under her id</pre>
 */
public final class Absences {
  /** Where a player is, and where she set out from. */
  public record Absence(String world, ObjId origin) {}

  private record AbsenceCodec(World world) implements Codec<Long, Absence> {
    @Override
    public Object encode(Absence absence) {
      return CoolList.of(absence.world, absence.origin);
    }

    @Override
    public Absence decode(Long id, Object value) {
      Fields row = new Fields(world, value);
      return new Absence(row.text(), row.id());
    }
  }

  private final World world;
  private final Table<Long, Absence> table;

  public Absences(World world) {
    this.world = world;
    table = world.open("absences", new AbsenceCodec(world));
  }

  public @Nullable Absence of(ObjId player) {
    return table.get(player.id());
  }

  public List<WorldObject> players() {
    return table.rows().keySet().stream().sorted().map(world::reference).toList();
  }

  /** Notes that she has entered a world, from her own or from a third. */
  public void begin(WorldObject player, String visited) {
    Absence before = of(player);
    ObjId place = Objects.requireNonNullElse(player.location(), ObjId.NOTHING);
    table.put(player.id(), new Absence(visited, before == null ? place : before.origin));
  }

  public void end(WorldObject player) {
    table.remove(player.id());
  }
}
