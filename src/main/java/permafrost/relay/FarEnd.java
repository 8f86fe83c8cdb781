package permafrost.relay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.peer.Intake;
import permafrost.peer.Malformed;
import permafrost.peer.RandomIds;

/**
 * The end in the world that runs the sessions: those of all its gates, or of one peer's travellers.
 * The world's thread reads its packets, and any thread may deliver to its links, so one lock guards
 * it and them.
 */
public final class FarEnd extends RelayEnd {
  /**
   * What the near ends may ask of it together.
   *
   * @param patience the beats for which a session outlasts word from its near end
   * @param inputSize the characters of input that the world has not dealt with
   */
  public record Limits(int nearEnds, int sessions, int patience, long inputSize) {}

  /** Overheard text is gathered once this beat or the last has had so many packets of any sort. */
  private static final int MANY_PACKETS = 3;

  /** Sends a packet to the near end that has this id. */
  public interface Wire {
    void send(long nearEnd, byte[] packet);
  }

  /** A near end that has been heard lately. */
  private static final class Contact {
    Trunk trunk;
    int silentBeats;

    Contact(Trunk trunk) {
      this.trunk = trunk;
    }
  }

  private final @Nullable String peer;
  private final Limits limits;
  private final Wire wire;
  private final Consumer<Link.Arrival> world;
  private final Map<Long, Contact> contacts = new HashMap<>();
  private final Map<Long, FarSession> sessions = new HashMap<>();
  private long inputSize;
  private boolean gathers;
  private boolean hasReply;
  private int packetsThisBeat;
  private int packetsLastBeat;

  /**
   * Makes an end with no sessions.
   *
   * @param peer the world whose travellers it takes, or null for gates
   */
  public FarEnd(
      @Nullable String peer,
      Intake intake,
      Limits limits,
      Wire wire,
      Consumer<Link.Arrival> world) {
    super(intake);
    this.peer = peer;
    this.limits = limits;
    this.wire = wire;
    this.world = world;
  }

  /** Sends those of the deliveries that are for relayed sessions, and gives the rest. */
  public static List<Link.Delivery> divert(List<Link.Delivery> deliveries) {
    List<Link.Delivery> rest = new ArrayList<>(deliveries.size());
    Set<FarEnd> used = new HashSet<>();
    for (Link.Delivery delivery : deliveries) {
      if (delivery.link() instanceof FarSession session) {
        session.deliver(delivery.output(), delivery.consumed());
        used.add(session.end);
      } else {
        rest.add(delivery);
      }
    }
    used.forEach(FarEnd::flush);
    return rest;
  }

  /** Takes up a session of an earlier run, whose inputs have run up to number {@code done}. */
  public synchronized FarSession restore(long id, Link.Origin origin, long done) {
    FarSession session = new FarSession(this, id, origin, null, done);
    session.markStored();
    sessions.put(id, session);
    return session;
  }

  /**
   * From now on, when much is overheard it waits for the next reply, or at most for the next beat.
   * A packet wakes six threads in three processes, and a busy room would else send one a line.
   */
  public synchronized void gatherOverheard() {
    gathers = true;
  }

  void noteReply() {
    hasReply = true;
  }

  @Nullable String peer() {
    return peer;
  }

  @Override
  synchronized void read(Packet packet) throws Malformed {
    Trunk.Id theirs = packet.trunk();
    Contact contact = contactFor(theirs.near());
    Trunk.Id own = contact.trunk.id;
    if (theirs.far() == own.far() && theirs.attempt() < own.attempt()) {
      throw new Malformed("it is a replay");
    } else if (theirs.far() == own.far() && theirs.attempt() > own.attempt()) {
      detachFrom(contact.trunk);
      contact.trunk = newTrunk(theirs);
    }
    Trunk trunk = contact.trunk;
    if (theirs.far() != own.far() || trunk.hasGapBefore(packet)) {
      Trunk.Id offered = new Trunk.Id(theirs.near(), own.far(), theirs.attempt());
      wire.send(theirs.near(), new Packet(Packet.Kind.RESET, offered, 0).toBytes());
      return;
    }
    boolean isGathering = trunk.hasUnsent(); // Then any answers to these frames wait as well.
    trunk.receive(packet, frame -> read(frame, trunk));
    contact.silentBeats = 0;
    if (packet.kind() == Packet.Kind.GOODBYE) {
      contacts.remove(theirs.near());
      endAllOn(trunk);
    } else if (packet.kind() == Packet.Kind.PING) {
      trunk.signal(Packet.Kind.PING);
    }
    if (!isGathering) {
      trunk.flush();
    }
  }

  private Contact contactFor(long near) throws Malformed {
    if (!contacts.containsKey(near) && contacts.size() >= limits.nearEnds()) {
      throw new Malformed("more than " + limits.nearEnds() + " processes send them");
    }
    return contacts.computeIfAbsent(
        near, id -> new Contact(newTrunk(new Trunk.Id(id, RandomIds.next(), 0))));
  }

  private Trunk newTrunk(Trunk.Id id) {
    return new Trunk(id, packet -> wire.send(id.near(), packet));
  }

  private void read(SessionFrame frame, Trunk trunk) throws Malformed {
    FarSession session = sessions.get(frame.session());
    if (session == null && frame instanceof SessionFrame.Open open) {
      open(open, trunk);
    } else if (session == null || session.hasEnded()) {
      trunk.add(new SessionFrame.Gone(frame.session()));
    } else if (frame instanceof SessionFrame.Open open) {
      session.resume(trunk, 0, open.client());
    } else if (frame instanceof SessionFrame.Resume resume) {
      session.resume(trunk, resume.confirmed(), resume.client());
    } else if (frame instanceof SessionFrame.Typed typed) {
      take(session, typed);
    } else if (frame instanceof SessionFrame.ClientChanged changed) {
      session.setClient(changed.client());
    } else if (frame instanceof SessionFrame.Ended) {
      end(session);
    } else {
      throw new Malformed("it has a frame that only a far end sends");
    }
  }

  private void open(SessionFrame.Open open, Trunk trunk) throws Malformed {
    if ((peer == null) != (open.traveller() == null)) {
      throw new Malformed("only a world sends travellers, and it sends nobody else");
    } else if (sessions.size() >= limits.sessions()) {
      refuse("a session", "there are " + limits.sessions() + " already");
      trunk.add(new SessionFrame.Gone(open.session()));
      return;
    }
    Link.Origin origin = peer == null ? open.origin() : FarSession.ANOTHER_WORLD;
    FarSession session = new FarSession(this, open.session(), origin, open.traveller(), 0);
    sessions.put(open.session(), session);
    session.attach(trunk, open.client());
    pass(session, Input.Signal.OPENED);
  }

  private void take(FarSession session, SessionFrame.Typed typed) throws Malformed {
    if (typed.number() <= session.received()) {
      return;
    } else if (typed.number() > session.received() + 1 || !session.hasRoomForInput()) {
      throw new Malformed("it has a line that is out of turn");
    } else if (peer != null && !(typed.input() instanceof Input.Line)) {
      throw new Malformed("a traveller sends nothing but lines");
    } else if (inputSize + typed.input().size() > limits.inputSize()) {
      refuse("a session", "too much input is waiting");
      end(session);
    } else {
      pass(session, typed.input());
    }
  }

  private void pass(FarSession session, Input input) {
    inputSize += input.size();
    session.count(input);
    world.accept(new Link.Arrival(session, input));
  }

  private void end(FarSession session) {
    if (!session.hasEnded()) {
      pass(session, Input.Signal.ENDED);
    }
  }

  /** Notes that the world has dealt with all the input of a session, which had this size. */
  void caughtUp(FarSession session, long size) {
    inputSize -= size;
    if (session.hasEnded()) {
      sessions.remove(session.id());
    }
  }

  private Stream<FarSession> sessionsOn(Trunk trunk) {
    return sessions.values().stream().filter(session -> session.isOn(trunk));
  }

  private void detachFrom(Trunk trunk) {
    sessionsOn(trunk).forEach(FarSession::detach);
  }

  private void endAllOn(Trunk trunk) {
    sessionsOn(trunk).forEach(this::end);
  }

  @Override
  public synchronized void beat() {
    packetsLastBeat = packetsThisBeat;
    packetsThisBeat = 0;
    flushAll();
    for (Contact contact : List.copyOf(contacts.values())) {
      if (++contact.silentBeats > limits.patience()) {
        contacts.remove(contact.trunk.id.near());
        endAllOn(contact.trunk);
      }
    }
    for (FarSession session : sessions.values()) {
      if (session.beatDetached() > limits.patience()) {
        end(session);
      }
    }
  }

  @Override
  public synchronized boolean isIdle() {
    return contacts.isEmpty() && sessions.isEmpty();
  }

  @Override
  public synchronized void flush() {
    if (!gathers || hasReply || Math.max(packetsThisBeat, packetsLastBeat) < MANY_PACKETS) {
      flushAll();
    }
  }

  private void flushAll() {
    hasReply = false;
    for (Contact contact : contacts.values()) {
      packetsThisBeat += contact.trunk.hasUnsent() ? 1 : 0;
      contact.trunk.flush();
    }
  }

  @Override
  public synchronized void sayGoodbye() {
    contacts.values().forEach(contact -> contact.trunk.signal(Packet.Kind.GOODBYE));
  }
}
