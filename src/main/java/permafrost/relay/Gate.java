package permafrost.relay;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.peer.Intake;
import permafrost.peer.Refusals;

/**
 * Relays sockets to one world, and keeps them open while it is away. The network's thread runs it.
 * A socket is not read while much of its input is unanswered, which bounds what waits here.
 */
public final class Gate {
  private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
  private static final int PATIENCE_BEATS = 20;
  private static final long INTAKE_BYTES = 32 << 20;
  private static final String WAITING = " You are still connected, and what you type will wait.";

  private final NearEnd end;
  private final AtomicBoolean isReadDue = new AtomicBoolean();
  private final Map<Link, Socket> sockets = new LinkedHashMap<>();

  /** Makes a gate that has this random id, and sends its packets over this wire. */
  public Gate(long id, Consumer<byte[]> wire) {
    Intake intake = new Intake(new Refusals("the world"), INTAKE_BYTES);
    end = new NearEnd(id, intake, wire, PATIENCE_BEATS, this::tell);
  }

  /**
   * Takes a packet from the world, and says whether {@link #readPackets} must be called for it. Any
   * thread may call this.
   */
  public boolean offer(byte[] packet) {
    end.offer(packet);
    return !isReadDue.getAndSet(true);
  }

  public void readPackets() {
    isReadDue.set(false);
    while (end.readNext()) {}
    end.flush();
  }

  /** Call it once in each {@link RelayEnd#BEAT}. */
  public void beat() {
    end.beat();
    end.flush();
  }

  public void receive(List<Link.Arrival> arrivals) {
    for (Link.Arrival arrival : arrivals) {
      sockets.computeIfAbsent(arrival.link(), Socket::new).receive(arrival.input());
    }
    end.flush();
  }

  /** How many of the sockets have logged in. */
  public long players() {
    return sockets.values().stream().filter(socket -> socket.session.isStored()).count();
  }

  /** Hangs up on everyone, and tells the world. */
  public void close() {
    sockets.values().forEach(socket -> socket.hangUp("The gate is shutting down"));
    end.sayGoodbye();
  }

  private void tell(NearEnd.State state) {
    LOG.info("The world is {}", state.name().toLowerCase(Locale.ROOT));
    sockets.values().forEach(Socket::tellState);
  }

  private final class Socket implements NearSession.Holder {
    private final Link link;
    private NearSession session;
    private boolean hidesInput;
    private boolean isHungUp;

    Socket(Link link) {
      this.link = link;
      session = end.open(link.origin(), null, this);
    }

    /** The first and last inputs are answered here, so that no socket waits for them to close. */
    void receive(Input input) {
      if (input == Input.Signal.CAUGHT_UP) {
        session.sendMore();
      } else if (input == Input.Signal.OPENED) {
        link.deliver(List.of(), 1);
        if (end.state() != NearEnd.State.ANSWERING) {
          tellState();
        }
      } else if (input == Input.Signal.ENDED) {
        session.end();
        sockets.remove(link);
        link.deliver(List.of(new Output.Close(false)), 1);
      } else if (isHungUp) {
        link.deliver(List.of(), 1);
      } else {
        session.send(input);
      }
    }

    void tellState() {
      tell(
          switch (end.state()) {
            case ANSWERING -> "The world is back";
            case SILENT -> "The world is not answering." + WAITING;
            case STOPPED -> "The world has stopped." + WAITING;
          });
    }

    private void tell(String news) {
      link.deliver(List.of(new Output.Text("*** " + news + " ***\n")), 0);
    }

    void hangUp(String reason) {
      isHungUp = true;
      tell(reason);
      link.deliver(List.of(new Output.Close(true)), 0);
    }

    @Override
    public Client client() {
      return link.client();
    }

    @Override
    public boolean isBehind() {
      return link.isBehind();
    }

    @Override
    public void deliver(List<Output> output, int consumed) {
      for (Output item : output) {
        hidesInput = item instanceof Output.HideInput hide ? hide.hidden() : hidesInput;
        isHungUp |= item instanceof Output.Close;
      }
      link.deliver(output, consumed);
    }

    @Override
    public void gone() {
      if (session.isStored() || isHungUp || !session.isOpen()) {
        hangUp("The world has ended your session. Please connect again.");
        link.deliver(List.of(), session.unconfirmed());
      } else {
        startAgain();
      }
    }

    /** A world forgets those at its login screen when it restarts, so she is greeted anew. */
    private void startAgain() {
      List<Input> kept = hidesInput ? List.of() : session.unsent();
      int dropped = session.unconfirmed() - kept.size();
      deliver(List.of(new Output.HideInput(false)), dropped);
      if (dropped > 0) {
        tell("The restart interrupted your login. Please start again.");
      }
      session = end.open(link.origin(), null, this);
      kept.forEach(session::send);
    }
  }
}
