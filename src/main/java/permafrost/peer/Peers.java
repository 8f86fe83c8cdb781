package permafrost.peer;

import static permafrost.value.ErrorCode.E_SERVERNF;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.task.Scheduler;
import permafrost.task.Wait;
import permafrost.value.CoolError;
import permafrost.value.Literals;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.vm.Frame;
import permafrost.vm.Suspension;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The links of one world. Its host gives it packets with {@link #receive}, calls {@link #runNext}
 * as background work, and calls {@link #send} before each sync. A world with no links never has
 * anything to do. One thread uses it, except where a method says otherwise.
 */
public final class Peers {
  /** The longest packet, which a {@link Transport} must be able to carry. */
  public static final int MAX_PACKET_BYTES = PacketFormat.MAX_BYTES;

  private static final Logger LOG = LoggerFactory.getLogger(Peers.class);

  /** Hears of each link that goes up or down, on the world thread and between slices. */
  public interface Listener {
    void linkChanged(String peer, boolean isUp);
  }

  private final World world;
  private final Scheduler scheduler;
  private final long run = RandomIds.next();
  private final LinkTables tables;
  private final Map<String, Peer> byName = new LinkedHashMap<>();
  private final OutgoingRequests outgoing;
  private final Admission admission;
  private final MessageRunner runner;
  private final List<Listener> listeners = new ArrayList<>();
  private List<Peer> all = List.of();
  private Transport transport = (peer, packet) -> {};
  private boolean hasLeft;

  public Peers(World world, Scheduler scheduler) {
    this.world = world;
    this.scheduler = scheduler;
    tables = new LinkTables(world);
    outgoing = new OutgoingRequests(world, scheduler, run);
    Replies replies = new Replies(world, scheduler.messageTasks(), tables, byName, run);
    admission = new Admission(scheduler.clock()::now);
    IncomingRequests incoming = new IncomingRequests(world, scheduler, replies, admission);
    runner = new MessageRunner(world, scheduler, incoming, outgoing);
    listeners.add(this::callHook);
  }

  /**
   * Opens the links, once, before any other thread uses this.
   *
   * @param news gets what wizards should be told at once
   */
  public void link(List<String> names, Transport newTransport, Consumer<String> news) {
    transport = newTransport;
    names.forEach(name -> byName.put(name, new Peer(name, run, tables, news)));
    all = List.copyOf(byName.values());
    all.forEach(runner::teamOf);
    scheduler.slices().commit();
  }

  /** Has the calls and posts of those remote ids refused that pass a test. */
  public void setBanTest(Predicate<ObjId> test) {
    admission.setBanTest(test);
  }

  public void addListener(Listener listener) {
    listeners.add(listener);
  }

  /** The names of the linked worlds, in the order in which they were given. */
  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /** The place of a world among the {@link #names}. */
  public int indexOf(String peer) {
    return all.indexOf(named(peer));
  }

  /** Raises E_SERVERNF if there is no such link, as all that take a peer or a remote id do. */
  public LinkStatus status(String peer) {
    return named(peer).status();
  }

  /** How a link stood at most a heartbeat ago. Any thread may ask. */
  public LinkStatus lastStatus(String peer) {
    return named(peer).lastStatus();
  }

  /** What {@link LinkStatus#refused} counts. A peer's travellers and its hosting add to it too. */
  public Refusals refusalsOf(String peer) {
    return named(peer).refusals;
  }

  /** The team that pays for what a peer's messages do here. */
  public WorldObject teamOf(String peer) {
    return runner.teamOf(named(peer));
  }

  public void post(Frame frame, RemoteId target, String name, Object... arguments) {
    outgoing.post(frame, named(target.world()), target, name, arguments);
  }

  public Suspension call(Frame frame, RemoteId target, String name, Object... arguments) {
    return outgoing.call(frame, named(target.world()), target, name, arguments);
  }

  /** Lets a forked link go on once the slice commits, and says whether it is forked. */
  public boolean acceptFork(String name) {
    Peer peer = named(name);
    boolean isForked = peer.status().state() == LinkStatus.State.FORKED;
    if (isForked) {
      world.transaction().onCommit(() -> peer.acceptFork(scheduler.clock().now()));
    }
    return isForked;
  }

  private Peer named(String name) {
    Peer peer = byName.get(name);
    if (peer == null) {
      throw new CoolError(E_SERVERNF, "this world has no link to " + Literals.abbreviate(name, 30));
    }
    return peer;
  }

  /** Takes a packet that a linked world is known to have sent. Any thread may call this. */
  public void receive(String peer, byte[] packet) {
    named(peer).intake.offer(packet);
  }

  /** Does a piece of the work of one link, and says whether there was any. */
  public boolean runNext() {
    if (all.isEmpty() || hasLeft) {
      return false;
    }
    long now = scheduler.clock().now();
    boolean hasWorked = runner.runNext(all, now);
    if (hasWorked) {
      scheduler.slices().commit();
    }
    for (Peer peer : all) {
      if (peer.update(now)) {
        LOG.info("The link to {} is {}", peer.name, peer.status().state().word());
        listeners.forEach(listener -> listener.linkChanged(peer.name, peer.isUp()));
      }
    }
    return hasWorked;
  }

  private void callHook(String peer, boolean isUp) {
    String hook = isUp ? "connect_server" : "disconnect_server";
    scheduler.callHook(world.system(), hook, RemoteId.of(0, peer));
  }

  /** The host's time at which {@link #runNext} may next have work, if no packet arrives. */
  public long nextDue() {
    long due = Wait.NEVER;
    for (Peer peer : all) {
      due = Math.min(due, Math.min(peer.nextUpdate(), runner.nextDue(peer)));
    }
    return hasLeft ? Wait.NEVER : scheduler.clock().toHost(due);
  }

  /** Makes the packets that are due, as effects. Call it between slices. */
  public void send() {
    if (all.isEmpty() || hasLeft) {
      return;
    }
    long now = scheduler.clock().now();
    for (Peer peer : all) {
      peer.takePackets(now).forEach(packet -> sendAfterSync(peer, packet));
    }
    scheduler.slices().commit();
  }

  /** The host's time at which {@link #send} next has work, if nothing else happens. */
  public long nextSend() {
    long due = Wait.NEVER;
    for (Peer peer : all) {
      due = Math.min(due, peer.nextPacket());
    }
    return hasLeft ? Wait.NEVER : scheduler.clock().toHost(due);
  }

  /** Tells each peer that this world is stopping, so that it need not wait for silence. */
  public void leave() {
    send();
    hasLeft = true;
    all.forEach(peer -> sendAfterSync(peer, peer.goodbye()));
    scheduler.slices().commit();
  }

  private void sendAfterSync(Peer peer, Packet packet) {
    byte[] bytes = PacketFormat.write(packet);
    world.transaction().afterSync(bytes.length, () -> transport.send(peer.name, bytes));
  }
}
