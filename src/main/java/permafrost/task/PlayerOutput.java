package permafrost.task;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.util.HashMap;
import java.util.Map;
import permafrost.value.CoolError;
import permafrost.value.NeverInline;
import permafrost.vm.Limits;
import permafrost.vm.Slice;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/**
 * Holds text for players until its slice commits, charges its payer, and bounds how much one slice
 * can send each.
 */
public final class PlayerOutput {
  /** Well under what a connection may have unsent, so that no one slice can get it closed. */
  private static final int MAX_CHARACTERS = 256 * 1024;

  /** Most slices send little, and then it need not be counted for each player. */
  private static final int UNCOUNTED = 16 * 1024;

  private static final long CHARACTERS_PER_LINE_END = 2;

  private final Transaction transaction;
  private final Terminal terminal;
  private final Pacing pacing;
  private final Map<WorldObject, Long> sent = new HashMap<>();
  private long sentToAll;

  PlayerOutput(Transaction transaction, Terminal terminal, Pacing pacing) {
    this.pacing = pacing;
    this.transaction = transaction;
    this.terminal = terminal;
  }

  public Terminal terminal() {
    return terminal;
  }

  /** Sends text for world code. Raises E_QUOTA as {@link #admit} does. */
  @NeverInline
  public void send(Slice slice, WorldObject to, String text, boolean endsLine) {
    if (!terminal.isConnected(to)) {
      return;
    }
    admit(slice, to, text.length() + CHARACTERS_PER_LINE_END);
    transaction.onCommit(() -> terminal.write(to, text, endsLine));
  }

  /** Raises E_QUOTA if the slice has sent this player too much, and else {@link #charge}s. */
  public void admit(Slice slice, WorldObject to, long characters) {
    sentToAll += characters;
    if (sentToAll > UNCOUNTED) {
      count(slice, to, characters);
    }
    charge(slice, to, characters);
  }

  /** Charges for so many characters that world code sends. Raises E_QUOTA if it may not. */
  public void charge(Slice slice, WorldObject to, long characters) {
    pacing.chargeOutput(slice.world().payers().current(), to, characters);
  }

  /** Sends a line of the server's own. */
  public void tell(WorldObject to, String line) {
    transaction.onCommit(() -> terminal.write(to, line, true));
  }

  private void count(Slice slice, WorldObject to, long length) {
    // Isolated calls get only half, so that they cannot use up what their caller needs.
    long limit = slice.isIsolated() ? MAX_CHARACTERS / 2 : MAX_CHARACTERS;
    long before = sent.getOrDefault(to, 0L);
    if (before + length > limit && slice.vm().limits().ticks() < Limits.UNLIMITED_TICKS) {
      throw new CoolError(E_QUOTA, "that is too much text to send " + to + " at once");
    }
    sent.put(to, before + length);
    transaction.onRollback(() -> sent.put(to, before));
  }

  void sliceEnded() {
    if (sentToAll > UNCOUNTED) {
      sent.clear();
    }
    sentToAll = 0;
  }
}
