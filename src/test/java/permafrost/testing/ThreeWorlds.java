package permafrost.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Linked worlds whose first rooms, the East, West and North Halls, are joined in a ring. From east
 * the exit "west" leads on, then "north", and then "east".
 */
public final class ThreeWorlds implements AutoCloseable {
  public final LinkedWorlds.World east;
  public final LinkedWorlds.World west;
  public final LinkedWorlds.World north;
  private final LinkedWorlds all;
  private final Map<String, LinkedWorlds.World> byName = new LinkedHashMap<>();

  public ThreeWorlds(Path folder, String... optionsOfEast) {
    all = new LinkedWorlds(folder, "east", "west", "north");
    try {
      east = start("east", List.of("west", "north"), optionsOfEast);
      west = start("west", List.of("east", "north"));
      north = start("north", List.of("east", "west"));
      join("east", "west");
      join("west", "north");
      join("north", "east");
      awaitLinks();
    } catch (RuntimeException | AssertionError e) {
      all.close();
      throw e;
    }
  }

  private LinkedWorlds.World start(String name, List<String> links, String... options) {
    List<String> more = new ArrayList<>(List.of(options));
    more.add("--max-new-players-per-hour=0");
    LinkedWorlds.World world = all.start(name, links, more.toArray(String[]::new));
    world.eval("setvar($start_room, \"name\", capitalize(servername(#0)) + \" Hall\")");
    byName.put(name, world);
    return world;
  }

  private void join(String from, String to) {
    byName.get(from).wizard().send("@dig " + to + " to " + hallOf(to)).expect("You link to");
    byName.get(to).wizard().send("@entrance open " + from).expect("an entrance from " + from);
  }

  /** The remote id of a world's first room. */
  public String hallOf(String world) {
    return byName.get(world).eval("tostr($start_room)").replace("\"", "") + "@" + world;
  }

  public void awaitLinks() {
    byName.forEach(
        (name, world) ->
            byName.keySet().stream()
                .filter(peer -> !peer.equals(name))
                .forEach(peer -> world.awaitLink(peer, "up")));
  }

  public NatsServer broker() {
    return all.broker();
  }

  @Override
  public void close() {
    all.close();
  }
}
