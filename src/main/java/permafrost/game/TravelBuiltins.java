package permafrost.game;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_SERVERDN;

import java.util.Objects;
import permafrost.account.Absences;
import permafrost.account.Guests;
import permafrost.account.Visitors;
import permafrost.net.Output;
import permafrost.peer.Peers;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.world.WorldObject;

/** Built-ins about players who go to other worlds, and those who come from them. */
public final class TravelBuiltins {
  private TravelBuiltins() {}

  @Builtin(
      doc =
          """
          Once the slice commits, asks another world to admit `who` to its `room`. She must be
          connected, and `this` or controlled. If it refuses, she is told why and stays. Raises
          E_SERVERNF or E_SERVERDN if there is no such link or it is not up, and E_PERM for a guest.
          A visitor's own world is asked to take her there, and heeds that once for each line that
          she types.
          """)
  public static void visit(
      Frame frame,
      Connections connections,
      Guests guests,
      Peers peers,
      Travels travels,
      WorldObject who,
      ObjId room) {
    frame.requireSelfOrControl(who);
    RemoteId remote = frame.world().name().localized(room).remote();
    Connection connection = connections.of(who);
    if (remote == null) {
      throw new CoolError(E_RANGE, "visit: " + room + " is not in another world");
    } else if (connection == null) {
      throw new CoolError(E_RANGE, "visit: " + who + " is not connected");
    } else if (guests.isGuest(who)) {
      throw new CoolError(E_PERM, "visit: a guest cannot leave this world");
    } else if (connection.homeWorld() != null) {
      Output onward = new Output.Onward(remote.world(), remote.number());
      ConnectionBuiltins.onCommit(frame, connections, who, to -> to.send(onward));
      return;
    }
    String state = peers.status(remote.world()).state().word();
    if (!travels.reaches(remote.world())) {
      throw new CoolError(E_SERVERDN, "visit: the link to " + remote.world() + " is " + state);
    }
    ConnectionBuiltins.onCommit(frame, connections, who, to -> travels.setOut(to, who, remote));
  }

  @Builtin(
      doc =
          """
          Once the slice commits, returns `who` to her own world: a player who is away, or a visitor
          who is here. She must be `this` or controlled.
          """)
  public static void endVisit(Frame frame, Connections connections, WorldObject who) {
    frame.requireSelfOrControl(who);
    ConnectionBuiltins.onCommit(frame, connections, who, TravelBuiltins::sendHome);
  }

  private static void sendHome(Connection connection) {
    Trip trip = connection.trip();
    if (trip != null) {
      trip.end(null);
    } else if (connection.homeWorld() != null) {
      connection.close("");
    }
  }

  @Builtin(
      doc =
          """
          Returns the name of the world that a player of this one is visiting, or "".
          > visiting(#0) => ""
          """)
  public static String visiting(Absences absences, ObjId who) {
    Absences.Absence absence = absences.of(who);
    return absence == null ? "" : absence.world();
  }

  @Builtin(
      doc =
          """
          Returns the id that a visitor has in her own world, or #-1 if `body` is no visitor's.
          > home_id(#0) => #-1
          """)
  public static ObjId homeId(Visitors visitors, ObjId body) {
    return Objects.requireNonNullElse(visitors.homeOf(body), ObjId.NOTHING);
  }

  @Builtin(
      doc =
          """
          Returns the body that this world keeps for a player of another, or #-1 if it has none.
          > visitor_body(#13@west) => #-1
          """)
  public static ObjId visitorBody(Visitors visitors, ObjId player) {
    return Objects.requireNonNullElse(visitors.bodyOf(player), ObjId.NOTHING);
  }
}
