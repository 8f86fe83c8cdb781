package permafrost.builtin;

import permafrost.peer.LinkStatus;
import permafrost.peer.Peers;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Strings;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;

/** Other worlds, and the links to them. */
public final class LinkBuiltins {
  private LinkBuiltins() {}

  @Builtin(
      doc =
          """
          Sends a message to an object of a linked world, waits, and returns its result or raises
          its error. `#13@west.name(x)` is short for `remote_call(#13@west, "name", x)`. It is an
          idle function, like `sleep`; for a local object it is a plain message. Raises E_SERVERNF
          if there is no such link, E_SERVERDN if nothing was sent since the link is not up, and
          E_TIMEOUT after 30 seconds, when the call may still run, once.
          > remote_call(#13@west, "ping") raises E_SERVERNF
          """)
  public static Object remoteCall(
      Frame frame, Peers peers, ObjId object, String name, Object... arguments) {
    ObjId target = frame.world().name().localized(object);
    RemoteId remote = target.remote();
    if (remote == null) {
      return frame.tailSend(frame.world().get(target), name, arguments);
    }
    return peers.call(frame, remote, name, arguments);
  }

  @Builtin(
      doc =
          """
          Sends a message to an object of a linked world once the slice is on disk, and waits for
          nothing. Posts arrive once and in order, however long that world is down. If one fails,
          `this` gets `post_failed(name, arguments, code, message)`, or else its owner is told.
          Raises E_SERVERNF if there is no such link, and E_QUOTA if the message is too big or too
          many of its payer's are waiting. Raises E_PERM in the code of a player whom a wizard has
          stopped. For a local object it is like `isolated`.
          > post(#13@west, "ping") raises E_SERVERNF
          """)
  public static void post(
      Frame frame, Peers peers, ObjId object, String name, Object... arguments) {
    ObjId target = frame.world().name().localized(object);
    RemoteId remote = target.remote();
    if (remote == null) {
      frame.isolatedAndReported(frame.world().get(target), name, arguments);
    } else {
      peers.post(frame, remote, name, arguments);
    }
  }

  @Builtin(
      doc =
          """
          Returns the `#0` of this world, and then that of each linked world, up or not.
          > servers() => {#0}
          """)
  public static CoolList servers(Slice slice, Peers peers) {
    CoolList linked = Description.list(slice, peers.names(), name -> RemoteId.of(0, name));
    return CoolList.of(slice.world().system()).concat(linked);
  }

  @Builtin(
      doc =
          """
          Returns the number of the world that holds an object: 0 for this one, 1 for the first
          link, and so on. Raises E_SERVERNF for a world that is not linked.
          > serverof(#0) => 0
          """)
  public static long serverof(Slice slice, Peers peers, ObjId object) {
    RemoteId remote = slice.world().name().localized(object).remote();
    return remote == null ? 0 : 1L + peers.indexOf(remote.world());
  }

  @Builtin(
      doc =
          """
          Returns the name of the world that holds an object.
          > servername(#13@west) => "west"
          > servername(#0) => "permafrost"
          """)
  public static String servername(Slice slice, ObjId object) {
    RemoteId remote = object.remote();
    return remote == null ? slice.world().name().get() : remote.world();
  }

  @Builtin(
      doc =
          """
          Describes the link to the world of this name, as a map. Its `state` is "up", "down",
          "forked" or "accepted", and `fork` says why it is forked. `backlog` and `backlog_bytes`
          count the messages that wait to be confirmed, `sent` and `received` those that have run,
          and `refused` what was turned away since the server started. `team` pays for the link.
          > link_info("west") raises E_SERVERNF
          """)
  public static CoolMap linkInfo(Slice slice, Peers peers, String world) {
    LinkStatus link = peers.status(Strings.fold(world));
    return new Description(slice)
        .put("name", link.name())
        .put("state", link.state().word())
        .put("fork", link.fork())
        .put("backlog", link.backlog())
        .put("backlog_bytes", link.backlogBytes())
        .put("sent", link.sent())
        .put("received", link.received())
        .put("refused", link.refused())
        .put("team", peers.teamOf(link.name()))
        .build();
  }

  @Builtin(
      doc =
          """
          Lets the link to the world of this name go on though one of the two was restored or
          copied. Returns 0 if the link is not forked. Only for a wizard.
          > accept_fork("west") raises E_SERVERNF
          """)
  public static boolean acceptFork(Frame frame, Peers peers, String world) {
    frame.requireWizard();
    return peers.acceptFork(Strings.fold(world));
  }
}
