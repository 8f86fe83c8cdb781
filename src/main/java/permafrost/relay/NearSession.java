package permafrost.relay;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.peer.Malformed;

/** One session at the near end: the inputs that the far end has yet to confirm. */
public final class NearSession {
  static final Output GAP = new Output.Text("[Some output may have been lost here.]\n");

  /** Few inputs are on their way at once, so that they stop soon if the client falls behind. */
  static final int WINDOW = 8;

  /** Whoever has the player's connection. */
  public interface Holder {
    Client client();

    /** As {@link Link#isBehind}. Call {@link NearSession#sendMore} when that ends. */
    boolean isBehind();

    /** As {@link Link#deliver}. */
    void deliver(List<Output> output, int consumed);

    /** The far end has lost the session, which is now over. */
    void gone();
  }

  final long id;
  private final NearEnd end;
  private final Link.Origin origin;
  private final @Nullable Traveller traveller;
  private final Holder holder;
  private final Queue<Input> sent = new ArrayDeque<>(1);
  private final Queue<Input> unsent = new ArrayDeque<>(1);
  private Client client = Client.UNKNOWN;

  /** The number of the last input that was confirmed. The opening is number 1. */
  private long confirmed;

  /** Whether the far end has shown, on the present trunk, that it has the session. */
  private boolean isAttached;

  private boolean isStored;

  /** Its place among the sessions, by when each began to wait for the far end. */
  private long turn;

  NearSession(
      NearEnd end, long id, Link.Origin origin, @Nullable Traveller traveller, Holder holder) {
    this.end = end;
    this.id = id;
    this.origin = origin;
    this.traveller = traveller;
    this.holder = holder;
  }

  /** Whether the far end has dealt with the opening. */
  public boolean isOpen() {
    return confirmed > 0;
  }

  /** Whether the far end has said that a restart would not make it forget the session. */
  public boolean isStored() {
    return isStored;
  }

  public int unconfirmed() {
    return sent.size() + unsent.size();
  }

  /** The inputs that have never left, and so cannot have run. */
  public List<Input> unsent() {
    return List.copyOf(unsent);
  }

  /** Queues an input. The holder must bound how many are {@link #unconfirmed}. */
  public void send(Input input) {
    turn = unconfirmed() == 0 ? end.nextTurn() : turn;
    unsent.add(input);
    sendMore();
  }

  public void sendMore() {
    if (!isAttached || end.state() != NearEnd.State.ANSWERING) {
      return;
    }
    Client latest = holder.client();
    if (!latest.equals(client)) {
      client = latest;
      end.send(new SessionFrame.ClientChanged(id, latest));
    }
    while (!unsent.isEmpty() && sent.size() < WINDOW && !holder.isBehind()) {
      Input input = unsent.remove();
      sent.add(input);
      end.send(new SessionFrame.Typed(id, confirmed + sent.size(), input));
    }
  }

  /** Ends it. The holder hears no more. */
  public void end() {
    isAttached = false;
    end.end(this);
  }

  long turn() {
    return unconfirmed() == 0 ? Long.MAX_VALUE : turn;
  }

  /** Tells the far end of the session, on a trunk that has not carried it. */
  void offer() {
    isAttached = false;
    client = holder.client();
    end.send(
        isOpen()
            ? new SessionFrame.Resume(id, confirmed, client)
            : new SessionFrame.Open(id, origin, traveller, client));
  }

  void receive(SessionFrame.Delivered delivered) throws Malformed {
    long done = delivered.done();
    long before = Math.max(confirmed, 1);
    if (done < confirmed || done > before + sent.size()) {
      throw new Malformed("it confirms a line that was not waiting for that");
    }
    int consumed = (int) Math.max(done - before, 0);
    for (int i = 0; i < consumed; i++) {
      sent.remove();
    }
    confirmed = done;
    isStored = delivered.isStored();
    if (!isAttached && isOpen()) {
      isAttached = true;
      sendAgain();
    }
    holder.deliver(delivered.output(), consumed);
    sendMore();
  }

  private void sendAgain() {
    long number = confirmed;
    for (Input input : sent) {
      end.send(new SessionFrame.Typed(id, ++number, input));
    }
  }

  void tellOfGap() {
    holder.deliver(List.of(GAP), 0);
  }

  void gone() {
    isAttached = false;
    holder.gone();
  }
}
