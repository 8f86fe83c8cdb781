package permafrost.relay;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;

/** One session at the far end, as the world sees it. Its {@link FarEnd}'s lock guards it. */
public final class FarSession implements Link {
  /** The origin of every traveller. Her own world keeps her address to itself. */
  public static final Origin ANOTHER_WORLD =
      new Origin(new InetSocketAddress("0.0.0.0", 0).getAddress(), "link", false);

  /** The characters of output that are kept while the session is on no trunk. */
  private static final int MAX_HELD = 16 * 1024;

  final FarEnd end;
  private final long id;
  private final Origin origin;
  private final @Nullable Traveller traveller;
  private volatile Client client = Client.UNKNOWN;
  private volatile boolean isStored;
  private @Nullable Trunk trunk;
  private int beatsDetached;
  private List<Output> held = new ArrayList<>(0);
  private long heldSize;

  /** The numbers of the last inputs to have come, to have begun to run, and to be dealt with. */
  private long received;

  private long begun;
  private long done;
  private long unansweredSize;
  private boolean hasEnded;

  /** The state that output has put the near end in, if none was lost. */
  private boolean hidesInput;

  private Output.@Nullable Close close;

  FarSession(FarEnd end, long id, Origin origin, @Nullable Traveller traveller, long done) {
    this.end = end;
    this.id = id;
    this.origin = origin;
    this.traveller = traveller;
    startAfter(done);
  }

  private void startAfter(long number) {
    received = number;
    begun = number;
    done = number;
  }

  public long id() {
    return id;
  }

  /** The world that she is visiting from, or null if she is behind a gate. */
  public @Nullable String peer() {
    return end.peer();
  }

  /** Null if she is behind a gate. */
  public @Nullable Traveller traveller() {
    return traveller;
  }

  @Override
  public Origin origin() {
    return origin;
  }

  @Override
  public Client client() {
    return client;
  }

  /** Notes that the world takes up the next input, and gives its number. For the world's thread. */
  public long beginInput() {
    return ++begun;
  }

  /** Notes that the world will {@link FarEnd#restore} the session if it is restarted. */
  public void markStored() {
    isStored = true;
  }

  /** The output leaves with the far end's next {@link FarEnd#flush}. */
  @Override
  public void deliver(List<Output> output, int consumed) {
    synchronized (end) {
      output.forEach(this::follow);
      done += consumed;
      if (consumed > 0) {
        end.noteReply();
      }
      if (trunk != null) {
        trunk.add(new SessionFrame.Delivered(id, done, isStored, output));
      } else if (!hasEnded) {
        output.forEach(this::hold);
      }
      if (done == received) {
        end.caughtUp(this, unansweredSize);
        unansweredSize = 0;
      }
    }
  }

  private void follow(Output output) {
    if (output instanceof Output.HideInput hide) {
      hidesInput = hide.hidden();
    } else if (output instanceof Output.Close last) {
      close = last;
    }
  }

  private void hold(Output output) {
    if (heldSize <= MAX_HELD && !(output instanceof Output.Close)) {
      heldSize += Output.OVERHEAD + output.size();
      held.add(heldSize <= MAX_HELD ? output : NearSession.GAP);
    }
  }

  void attach(Trunk newTrunk, Client facts) {
    trunk = newTrunk;
    client = facts;
    beatsDetached = 0;
  }

  /** Goes on over a new trunk, and brings the near end up to date. */
  void resume(Trunk newTrunk, long confirmed, Client facts) {
    attach(newTrunk, facts);
    if (isStored && done == received && confirmed > done) {
      startAfter(confirmed); // The world stores no number for an input that leaves no trace.
    }
    List<Output> output = held;
    held = new ArrayList<>(0);
    heldSize = 0;
    output.add(new Output.HideInput(hidesInput));
    if (close != null) {
      output.add(close);
    }
    newTrunk.add(new SessionFrame.Delivered(id, done, isStored, output));
  }

  void detach() {
    trunk = null;
  }

  boolean isOn(Trunk other) {
    return other.equals(trunk);
  }

  /** Lets a beat pass, and gives how many have since the session was last on a trunk. */
  int beatDetached() {
    return trunk == null ? ++beatsDetached : 0;
  }

  void setClient(Client facts) {
    client = facts;
  }

  long received() {
    return received;
  }

  boolean hasRoomForInput() {
    return received - done < NearSession.WINDOW;
  }

  boolean hasEnded() {
    return hasEnded;
  }

  /** Counts an input that goes to the world. After the last, the near end is only told so. */
  void count(Input input) {
    received++;
    unansweredSize += input.size();
    if (input == Input.Signal.ENDED) {
      hasEnded = true;
      if (trunk != null) {
        trunk.add(new SessionFrame.Gone(id));
      }
      detach();
    }
  }
}
