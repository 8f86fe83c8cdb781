package permafrost.peer;

import java.util.HashMap;
import java.util.Map;
import permafrost.value.CoolMap;
import permafrost.world.Codec;
import permafrost.world.Table;
import permafrost.world.World;

/**
 * What links keep with the world. Rows stay when a link is no longer named at the start, so that it
 * goes on where it was if it is named again.
 */
final class LinkTables {
  // Each of these has a row for a peer's name.
  final Table<String, Mark> confirmed;
  final Table<String, Mark> done;
  final Table<String, CoolMap> doneByRun;
  final Table<String, String> forks;

  final Table<String, Outbox.Row> messages;

  private final Map<String, Outbox> outboxes = new HashMap<>();

  LinkTables(World world) {
    confirmed = world.open("link_confirmed", new Mark.MarkCodec());
    done = world.open("link_done", new Mark.MarkCodec());
    doneByRun = world.open("link_runs", Codec.of(CoolMap.class));
    forks = world.open("link_forks", Codec.of(String.class));
    messages = world.open("link_messages", new Outbox.RowCodec());
    messages.follow(
        (key, before, after) -> {
          if (before != null) {
            outboxOf(before.peer()).count(before, -1);
          }
          if (after != null) {
            outboxOf(after.peer()).count(after, 1);
          }
        });
  }

  Outbox outboxOf(String peer) {
    return outboxes.computeIfAbsent(peer, name -> new Outbox(name, this));
  }
}
