package permafrost.game;

import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.account.LoginHooks;
import permafrost.account.Visitors;
import permafrost.engine.Machine;
import permafrost.relay.Traveller;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.world.Role;
import permafrost.world.WorldObject;

/** Lets the players of other worlds in and out, as visitors. */
final class Hosting {
  private static final Logger LOG = LoggerFactory.getLogger(Hosting.class);

  private final BoundedLog arrivals = new BoundedLog("visits", LOG::info);
  private final Machine machine;
  private final Connections connections;
  private final Reception reception;
  private final LoginHooks loginHooks;
  private final Visitors visitors;
  private final BorderHooks hooks;

  Hosting(Machine machine, Connections connections, Reception reception) {
    this.machine = machine;
    this.connections = connections;
    this.reception = reception;
    loginHooks = new LoginHooks(machine.world(), machine.dispatcher());
    visitors = machine.vm().service(Visitors.class);
    hooks = new BorderHooks(machine);
  }

  /** Ends the visits that were going on when the server last stopped. */
  void boot() {
    visitors.here().forEach(this::endVisit);
  }

  /** Answers a traveller's opening: she is in the room that she asked for, or else hung up on. */
  void admit(Connection connection, String peer, Traveller traveller) {
    RemoteId home = (RemoteId) RemoteId.of(traveller.number(), peer);
    ObjId room = new ObjId(traveller.room());
    String refusal = refusal(home, traveller, room);
    if (!refusal.isEmpty()) {
      connection.close(refusal);
      return;
    }
    visitors.bodiesLike(home, traveller.name()).toList().forEach(this::sendHome);
    WorldObject team = machine.peers().teamOf(peer);
    WorldObject known = visitors.recognize(home, traveller.name());
    WorldObject body = known != null ? known : visitors.create(home, traveller.name(), team);
    if (body == null) {
      connection.close("That world has no room for another visitor from " + peer + ".");
      return;
    }
    List<String> greetings = known == null ? introduce(body) : List.of();
    connections.logIn(connection, body);
    connection.setWatcher(new Visit(body));
    arrivals.log("%s@%s (%s) has come to visit".formatted(traveller.name(), peer, body));
    visitors.beginVisit(body, home, team, machine.scheduler().now());
    hooks.visitorArrived(body, room);
    greetings.forEach(connection::say);
    connection.promptForCommand(machine.dispatcher());
  }

  private String refusal(RemoteId home, Traveller traveller, ObjId room) {
    if (!machine.peers().status(home.world()).fork().isEmpty()) {
      return "That world admits nobody from " + home.world() + " while their link is forked.";
    }
    String ban = visitors.refusal(home, traveller.name());
    return ban != null ? ban : hooks.entryRefusal(room, traveller.exitWorld());
  }

  /** To the rules, a new body is a new player who has answered no questions. */
  private List<String> introduce(WorldObject body) {
    List<String> greetings = loginHooks.introduce(body, Map.of());
    machine.scheduler().callHook(body, "on_create");
    return greetings;
  }

  /** Frees a body for a newcomer. One that is removed for her must not stay connected. */
  private void sendHome(WorldObject body) {
    Connection connection = connections.of(body);
    if (connection != null) {
      connection.close("");
    }
    endVisit(body);
  }

  private void endVisit(WorldObject body) {
    if (visitors.isHere(body)) {
      machine.dispatcher().disconnected(body);
      visitors.endVisit(body);
      hooks.visitorLeft(body);
    }
  }

  private final class Visit implements Connection.Watcher {
    private final WorldObject body;

    Visit(WorldObject body) {
      this.body = body;
    }

    /** Her own world says who she is, so she must have no power here, even if an import gave it. */
    @Override
    public void inputBegins() {
      if (body.canBuild()) {
        machine.world().setStatus(body, body.status().withRole(Role.PLAYER));
      }
    }

    @Override
    public void closed() {
      reception.later(this::endUnlessBack);
    }

    private void endUnlessBack() {
      if (!connections.isConnected(body)) {
        endVisit(body);
      }
    }
  }
}
