package permafrost.game;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Output;
import permafrost.relay.NearSession;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.world.WorldObject;

/**
 * One connection's time in other worlds, from the exit that she takes until she is back.
 *
 * <p>She leaves a world only once the next has admitted her. Her lines go one at a time, so that
 * each reaches the world that the line before has left her in.
 */
final class Trip {
  /** How long her next line, which may be "home", waits for a world to answer. */
  private static final int BEATS_FOR_A_LINE = 20;

  private static final int BEATS_TO_BE_ADMITTED = 50;
  private static final int MAX_UNANSWERED_LINES = 16;

  private final Travels travels;
  private final Connection connection;
  private final WorldObject player;

  /** The world that she is in, and the one that she is waiting to enter. */
  private @Nullable Stay present;

  private @Nullable Stay next;
  private int beatsToWait;

  Trip(Travels travels, Connection connection, WorldObject player) {
    this.travels = travels;
    this.connection = connection;
    this.player = player;
  }

  /** Asks a world to admit her, and holds her input until it answers. */
  void enter(RemoteId room, String exitWorld) {
    if (next != null) {
      return;
    }
    Stay stay = new Stay(room.world());
    next = stay;
    await(BEATS_TO_BE_ADMITTED);
    // A player whose making is not on disk could be lost, and her id go to another.
    travels.afterSync(
        () -> {
          if (stay.equals(next)) {
            stay.session = travels.open(player, room, exitWorld, stay);
          }
        });
  }

  /** Has the world that she is in run a line. */
  void forward(String line) {
    Stay stay = Objects.requireNonNull(present);
    NearSession session = Objects.requireNonNull(stay.session);
    if (session.unconfirmed() >= MAX_UNANSWERED_LINES) {
      connection.say("That line was ignored, since " + stay.world + " is not answering.");
      return;
    }
    if (session.unconfirmed() == 0) {
      await(BEATS_FOR_A_LINE);
    }
    stay.maySendHerOn = true;
    Runnable send = () -> session.send(new Input.Line(line));
    if (connection.isBehindGate()) {
      travels.afterSync(send); // Or after a crash, the gate would have the line run here as well.
    } else {
      send.run();
    }
  }

  private void await(int beats) {
    beatsToWait = beats;
    connection.pause();
  }

  private void proceed(Runnable reply) {
    beatsToWait = 0;
    connection.proceed(reply);
  }

  void beat() {
    if (beatsToWait == 0 || --beatsToWait > 0) {
      return;
    }
    Stay silent = next;
    if (silent != null) {
      lose(silent.world, "is not answering");
    } else {
      proceed(() -> connection.say("*** No answer yet. You can always type \"home\". ***"));
    }
  }

  /** Gives up a world, for a reason that follows its name. */
  void lose(String world, String reason) {
    if (next != null && next.world.equals(world)) {
      turnBack(() -> connection.say("You can't go that way now: " + world + " " + reason + "."));
    }
    if (present != null && present.world.equals(world)) {
      connection.say("*** You must leave, since " + world + " " + reason + " ***");
      end(null);
    }
  }

  private void turnBack(Runnable explanation) {
    Objects.requireNonNull(next).leave();
    next = null;
    if (present == null) {
      travels.forget(connection);
    }
    proceed(explanation);
  }

  /** Brings her back to a room of this world or, given null, to where she set out from. */
  void end(@Nullable ObjId room) {
    if (next != null) {
      next.leave();
      next = null;
    }
    if (present != null) {
      present.leave();
      present = null;
      travels.bringBack(connection, player, room);
    }
    travels.forget(connection);
    proceed(() -> {});
  }

  private void arrive(Stay stay, List<Output> output) {
    if (present != null) {
      present.leave();
    }
    present = stay;
    next = null;
    proceed(
        () -> {
          travels.depart(player, stay.world);
          output.forEach(stay.screen::show);
        });
  }

  private void goOn(Stay from, Output.Onward onward) {
    ObjId room = travels.localized(RemoteId.of(onward.room(), onward.world()));
    String refusal = travels.obstacleTo(room, from.world);
    RemoteId remote = room.remote();
    if (!refusal.isEmpty()) {
      connection.say(refusal);
    } else if (remote == null) {
      end(room);
    } else {
      enter(remote, from.world);
    }
  }

  /** Her session in one world. */
  private final class Stay implements NearSession.Holder {
    final String world;
    final ForeignOutput screen;
    @Nullable NearSession session;

    /** Once for each line that she types, so that no world can keep her from typing "home". */
    boolean maySendHerOn;

    Stay(String world) {
      this.world = world;
      screen = new ForeignOutput(connection, world);
    }

    void leave() {
      if (session == null) {
        return;
      }
      if (session.unconfirmed() > 0) {
        connection.say("*** What you last typed in " + world + " may not have been done ***");
      }
      session.end();
    }

    @Override
    public Client client() {
      return screen.client();
    }

    @Override
    public boolean isBehind() {
      return false; // Her connection takes no input while it is.
    }

    @Override
    public void deliver(List<Output> output, int consumed) {
      NearSession open = Objects.requireNonNull(session);
      if (equals(present) && next == null && consumed > 0 && open.unconfirmed() == 0) {
        proceed(() -> follow(output));
      } else if (equals(present)) {
        follow(output);
      } else if (output.stream().anyMatch(Output.Close.class::isInstance)) {
        turnBack(() -> output.forEach(screen::show));
      } else if (open.isOpen()) {
        arrive(this, output);
      } else {
        output.forEach(screen::show);
      }
    }

    private void follow(List<Output> output) {
      for (int i = 0; i < output.size() && equals(present); i++) {
        Output item = output.get(i);
        if (item instanceof Output.Close) {
          end(null);
        } else if (item instanceof Output.Onward onward && maySendHerOn) {
          maySendHerOn = false;
          goOn(this, onward);
        } else {
          screen.show(item);
        }
      }
    }

    @Override
    public void gone() {
      lose(world, equals(present) ? "has ended your visit" : "has no room for more visitors");
    }
  }
}
