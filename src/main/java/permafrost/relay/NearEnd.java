package permafrost.relay;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import permafrost.net.Link;
import permafrost.peer.Intake;
import permafrost.peer.Malformed;
import permafrost.peer.RandomIds;

/** The end that has the players' connections, for one world. One thread uses it. */
public final class NearEnd extends RelayEnd {
  private static final int BEATS_BETWEEN_PINGS = 5;

  /** A far end that still answers is not given up for another, which could only be its copy. */
  private static final int BEATS_BEFORE_REPLACING = BEATS_BETWEEN_PINGS + 3;

  /** How the far end stands. */
  public enum State {
    ANSWERING,
    SILENT,
    /** It has said goodbye. */
    STOPPED
  }

  private final long id;
  private final Consumer<byte[]> wire;
  private final int patience;
  private final Consumer<State> onChange;
  private final Map<Long, NearSession> sessions = new LinkedHashMap<>();
  private Trunk trunk;
  private State state = State.ANSWERING;
  private boolean isBroken;
  private long beatsSinceHeard;
  private long beats;
  private long unansweredPings;
  private long turns;

  /**
   * Makes an end that is silent until it has a session.
   *
   * @param id a random number
   * @param patience the beats after which a far end that does not answer counts as silent
   */
  public NearEnd(
      long id, Intake intake, Consumer<byte[]> wire, int patience, Consumer<State> onChange) {
    super(intake);
    this.id = id;
    this.wire = wire;
    this.patience = patience;
    this.onChange = onChange;
    trunk = new Trunk(new Trunk.Id(id, 0, 0), wire);
  }

  public State state() {
    return state;
  }

  /** Starts a session. A gate's has no traveller. */
  public NearSession open(
      Link.Origin origin, @Nullable Traveller traveller, NearSession.Holder holder) {
    if (isIdle()) {
      // There have been no pings, so what was known of the far end may be long out of date.
      state = State.ANSWERING;
      beatsSinceHeard = BEATS_BEFORE_REPLACING;
      unansweredPings = 0;
    }
    NearSession session = new NearSession(this, RandomIds.next(), origin, traveller, holder);
    sessions.put(session.id, session);
    session.offer();
    return session;
  }

  void send(SessionFrame frame) {
    trunk.add(frame);
  }

  long nextTurn() {
    return ++turns;
  }

  /** If the frame is lost, the far end gives the session up when it is not offered again. */
  void end(NearSession session) {
    if (sessions.remove(session.id) != null) {
      send(new SessionFrame.Ended(session.id));
    }
  }

  @Override
  void read(Packet packet) throws Malformed {
    Trunk.Id theirs = packet.trunk();
    if (theirs.near() != id || theirs.attempt() != trunk.id.attempt()) {
      return;
    }
    if (theirs.far() != trunk.id.far()) {
      if (beatsSinceHeard >= BEATS_BEFORE_REPLACING) {
        startTrunk(theirs.far());
      }
    } else if (packet.kind() == Packet.Kind.RESET || trunk.hasGapBefore(packet)) {
      isBroken = true;
    } else if (packet.kind() == Packet.Kind.GOODBYE) {
      beatsSinceHeard = BEATS_BEFORE_REPLACING;
      change(State.STOPPED);
    } else {
      heard();
      trunk.receive(packet, this::read);
    }
  }

  private void read(SessionFrame frame) throws Malformed {
    NearSession session = sessions.get(frame.session());
    if (session != null && frame instanceof SessionFrame.Delivered delivered) {
      session.receive(delivered);
    } else if (session != null && frame instanceof SessionFrame.Gone) {
      sessions.remove(session.id);
      session.gone();
    }
  }

  private void startTrunk(long far) {
    boolean isSameFarEnd = far == trunk.id.far();
    boolean endedCleanly = state == State.STOPPED;
    trunk = new Trunk(new Trunk.Id(id, far, trunk.id.attempt() + 1), wire);
    isBroken = false;
    // A world that has just started is slow, so whoever has waited longest must come first.
    sessions.values().stream()
        .sorted(Comparator.comparingLong(NearSession::turn))
        .forEach(NearSession::offer);
    heard();
    for (NearSession session : List.copyOf(sessions.values())) {
      if (!endedCleanly && (isSameFarEnd || session.isOpen())) {
        session.tellOfGap();
      }
    }
  }

  private void heard() {
    beatsSinceHeard = 0;
    unansweredPings = 0;
    if (state != State.ANSWERING) {
      change(State.ANSWERING);
      sessions.values().forEach(NearSession::sendMore);
    }
  }

  private void change(State newState) {
    state = newState;
    onChange.accept(newState);
  }

  /** A broken trunk is replaced only here, so that the far end cannot make that happen faster. */
  @Override
  public void beat() {
    if (isIdle()) {
      return;
    }
    beatsSinceHeard++;
    if (isBroken) {
      startTrunk(trunk.id.far());
    } else if (++beats % BEATS_BETWEEN_PINGS == 0 || unansweredPings > 0) {
      trunk.signal(Packet.Kind.PING);
      if (++unansweredPings >= patience && state == State.ANSWERING) {
        change(State.SILENT);
      }
    }
  }

  @Override
  public boolean isIdle() {
    return sessions.isEmpty();
  }

  @Override
  public void flush() {
    trunk.flush();
  }

  @Override
  public void sayGoodbye() {
    if (trunk.id.far() != 0) {
      trunk.signal(Packet.Kind.GOODBYE);
    }
  }
}
