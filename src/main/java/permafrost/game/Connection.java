package permafrost.game;

import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.account.Dialogue;
import permafrost.command.CommandHooks;
import permafrost.command.Dispatcher;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.relay.FarSession;
import permafrost.world.WorldObject;

/** The world thread's side of one connection: who it is, and what waits in each direction. */
final class Connection implements Dialogue {
  /** With more characters of replies than this in the outbox, input waits until they are taken. */
  private static final int MAX_UNTAKEN_REPLIES = 64 * 1024;

  /** Where its input stands. */
  private enum Turn {
    /** It has no input, or its client must read some replies first. */
    NONE,
    QUEUED,
    /** An input is being handled, so whatever is sent now is a reply. */
    RUNNING,
    /** An input is being handled on another thread. */
    AWAITING,
    /** An input is waiting for another world's answer. */
    RELAYED
  }

  /** Hears what becomes of a connection that is relayed to this world. */
  interface Watcher {
    void inputBegins();

    /** The input has been handled, or now waits for another thread or world. */
    default void turnEnds(boolean othersHeard) {}

    /** This may come in the middle of a commit. */
    void closed();
  }

  private final Connections all;
  private final Host host;
  private final Link link;
  private final Display display;
  private final Outbox outbox;
  private final Queue<Input> inbox = new ArrayDeque<>(1);
  private final GmcpModules gmcpModules = new GmcpModules();
  private final @Nullable String homeWorld;
  private @Nullable WorldObject player;
  private @Nullable Watcher watcher;
  private @Nullable Trip trip;
  private @Nullable BrowserSession browser;
  private @Nullable Consumer<String> question;
  private Turn turn = Turn.NONE;
  private long since;
  private long lastTyped;
  private long lastDelivery;
  private boolean hidingInput;
  private boolean isPaused;
  private boolean closed;

  Connection(Connections all, Host host, Link link, int outputLimit) {
    this.all = all;
    this.host = host;
    this.link = link;
    this.homeWorld = link instanceof FarSession session ? session.peer() : null;
    this.display = new Display(link);
    Deliveries deliveries = all.deliveries();
    this.outbox = new Outbox(link, display, deliveries, outputLimit, () -> deliveries.add(this));
    this.since = all.now();
  }

  Link link() {
    return link;
  }

  Display display() {
    return display;
  }

  GmcpModules gmcpModules() {
    return gmcpModules;
  }

  /** Null unless its client has asked for a session. */
  @Nullable BrowserSession browser() {
    return browser;
  }

  void setBrowser(BrowserSession session) {
    browser = session;
  }

  /** Keeps its browser from coming back without a password. Call it within a transaction. */
  void endSession() {
    if (browser != null) {
      browser.end();
    }
  }

  void renewSession() {
    if (browser != null) {
      browser.renew();
    }
  }

  /** The world that she is visiting from, or null if this one is her own. */
  @Nullable String homeWorld() {
    return homeWorld;
  }

  boolean isBehindGate() {
    return homeWorld == null && link instanceof FarSession;
  }

  void setWatcher(Watcher newWatcher) {
    watcher = newWatcher;
  }

  /** Null unless she is in another world, or on her way to one. */
  @Nullable Trip trip() {
    return trip;
  }

  void setTrip(@Nullable Trip newTrip) {
    trip = newTrip;
  }

  /** Null at the login screen. */
  @Nullable WorldObject player() {
    return player;
  }

  void logIn(WorldObject who) {
    player = who;
    since = all.now();
    lastTyped = since;
  }

  /** When she logged in, or before that, when the connection opened or was last questioned. */
  long since() {
    return since;
  }

  long lastTyped() {
    return lastTyped;
  }

  void noteTyping(long now) {
    lastTyped = now;
  }

  boolean isClosed() {
    return closed;
  }

  /** Whether nothing that it has typed is still to be run. */
  boolean isLeaving() {
    return closed || inbox.peek() == Input.Signal.ENDED;
  }

  void receive(Input input) {
    if (input != Input.Signal.CAUGHT_UP) {
      inbox.add(input);
    }
    askForTurn();
  }

  /** Hands the next input to the handler, and goes to the back of the queue if there is more. */
  void takeTurn(Consumer<Input> handler) {
    turn = Turn.NONE;
    if (isReadyForInput()) {
      if (watcher != null) {
        watcher.inputBegins();
      }
      run(() -> handler.accept(inbox.remove()));
    }
  }

  private void run(Runnable handling) {
    turn = Turn.RUNNING;
    long before = all.deliveries().size();
    int repliesBefore = outbox.replySize();
    try {
      handling.run();
    } finally {
      long output = all.deliveries().size() - before;
      all.deliveries().noteCommand(output);
      if (watcher != null) {
        watcher.turnEnds(/* othersHeard= */ output > outbox.replySize() - repliesBefore);
      }
      if (turn == Turn.RUNNING && isPaused) {
        turn = Turn.RELAYED;
      } else if (turn == Turn.RUNNING) {
        turn = Turn.NONE;
        outbox.acknowledgeInput();
        askForTurn();
      }
    }
  }

  /** Holds her input, and the answer to any that is being handled, until {@link #proceed}. */
  void pause() {
    isPaused = true;
  }

  /** Ends a pause. What {@code reply} sends her answers the input that was held, if one was. */
  void proceed(Runnable reply) {
    isPaused = false;
    if (turn == Turn.RELAYED) {
      run(reply);
    } else {
      reply.run();
      askForTurn();
    }
  }

  private void askForTurn() {
    if (turn == Turn.NONE && isReadyForInput()) {
      turn = Turn.QUEUED;
      all.queueTurn(this);
    }
  }

  private boolean isReadyForInput() {
    return !inbox.isEmpty()
        && !isPaused
        && (isLeaving() || (outbox.replySize() <= MAX_UNTAKEN_REPLIES && !link.isBehind()));
  }

  boolean isHidingInput() {
    return hidingInput;
  }

  boolean isAsking() {
    return question != null;
  }

  /** Ends the open question, with an answer or, given null, without one. */
  void answer(@Nullable String line) {
    Consumer<String> asked = question;
    question = null;
    if (asked != null && line != null) {
      asked.accept(line);
    }
    showInputAgain();
  }

  @Override
  public InetAddress address() {
    return link.origin().address();
  }

  @Override
  public void say(String line) {
    sendText(line, true);
  }

  void sendText(String text, boolean endsLine) {
    if (prepareToSend()) {
      outbox.addText(text, endsLine, turn == Turn.RUNNING);
    }
  }

  void send(Output output) {
    if (prepareToSend()) {
      outbox.addIfRoom(output, turn == Turn.RUNNING);
    }
  }

  void sendPrompt(String text) {
    send(new Output.Prompt(display.render(text)));
  }

  /** Shows the world's prompt, if it has one and her next line would be a command. */
  void promptForCommand(Dispatcher dispatcher) {
    boolean isBusy = closed || isAsking() || trip != null;
    String text = player == null || isBusy ? "" : CommandHooks.promptFor(dispatcher, player);
    if (!text.isEmpty()) {
      sendPrompt(text);
    }
    reportReading(dispatcher);
  }

  void reportReading(Dispatcher dispatcher) {
    if (browser != null && player != null) {
      browser.reportReading(dispatcher.isReading(player));
    }
  }

  @Override
  public void ask(String text, Consumer<String> answer) {
    // Only the last line is the prompt, so that those before it are wrapped.
    int lastLine = text.lastIndexOf('\n') + 1;
    if (lastLine > 0) {
      say(text.substring(0, lastLine - 1));
    }
    sendPrompt(text.substring(lastLine).stripTrailing() + " ");
    question = answer;
    if (player == null && !closed) {
      since = all.now();
      all.waitAnew(this);
    }
  }

  @Override
  public void askSecret(String prompt, Consumer<String> answer) {
    question = answer;
    // It stays on from one question to the next: some clients give up if it changes too often.
    if (!closed && !hidingInput) {
      hidingInput = true;
      outbox.add(new Output.HideInput(true));
    }
    send(new Output.Prompt(prompt));
  }

  @Override
  public <T> void await(Duration delay, Supplier<T> work, Consumer<T> then) {
    turn = Turn.AWAITING;
    host.offload(
        delay,
        work,
        result -> resume(() -> then.accept(result)),
        () -> resume(() -> close("The server cannot check passwords just now.", true)));
  }

  private void resume(Runnable rest) {
    run(closed ? () -> {} : rest);
  }

  @Override
  public void close(String farewell) {
    close(farewell, false);
  }

  /** Hangs up; {@code temporary} tells a client that can that it should come back. */
  void close(String farewell, boolean temporary) {
    question = null;
    if (trip != null) {
      trip.end(null);
    }
    if (!closed) {
      showInputAgain();
      if (!farewell.isEmpty()) {
        outbox.addText(farewell, true, /* isReply= */ true);
      }
      if (browser != null && browser.hasEnded()) {
        outbox.add(BrowserSession.ENDED);
      }
      outbox.add(new Output.Close(temporary));
      closed = true;
      all.closed(this);
      if (watcher != null) {
        watcher.closed();
      }
      askForTurn();
    }
  }

  /** Whether its next delivery answers an input, or is its last. */
  boolean awaitsReply() {
    return outbox.hasReply() || closed;
  }

  long lastDelivery() {
    return lastDelivery;
  }

  void takeOutput(long now, List<Link.Delivery> deliveries) {
    lastDelivery = now;
    outbox.takeInto(deliveries);
    askForTurn();
  }

  /** Says whether output would reach the client. */
  private boolean prepareToSend() {
    showInputAgain();
    return !closed && (turn == Turn.RUNNING || outbox.hasFewOverheard() || !link.isSkipping());
  }

  private void showInputAgain() {
    if (hidingInput && question == null) {
      hidingInput = false;
      outbox.add(new Output.HideInput(false));
    }
  }
}
