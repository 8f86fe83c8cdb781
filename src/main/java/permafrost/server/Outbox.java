package permafrost.server;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.net.Output;

/**
 * The committed output that one connection has not been sent yet, with adjacent text joined.
 *
 * <p>What passes the limit is left out with a notice. The connection stays: its client has had no
 * chance to read, and otherwise anyone could throw a player off by telling her a lot.
 */
final class Outbox {
  private static final int SEVERAL_LINES = 512;
  private static final String CUT_NOTICE = "\n[Too much output at once; the rest is left out.]\n";

  private final Display display;
  private final int limit;
  private @Nullable List<Output> items;
  private @Nullable StringBuilder text;
  private int size;

  Outbox(Display display, int limit) {
    this.display = display;
    this.limit = limit;
  }

  void addText(String more, boolean endsLine) {
    int room = limit - size;
    if (room < 0) {
      return;
    }
    if (text == null) {
      text = new StringBuilder(Math.min(more.length(), room) + 1);
    } else {
      text.ensureCapacity(SEVERAL_LINES);
    }
    if (more.length() < room) {
      text.append(display.render(more));
      if (endsLine) {
        text.append('\n');
      }
      size += more.length() + 1;
    } else {
      text.append(display.render(more.substring(0, room))).append(CUT_NOTICE);
      size = limit + 1;
    }
  }

  /** Adds output from world code, if there is room for all of it. */
  void addIfRoom(Output output) {
    if (output.size() <= limit - size) {
      size += output.size();
      add(output);
    } else {
      size = Math.max(size, limit);
      addText(CUT_NOTICE, false);
    }
  }

  /** Adds output that the client must get. */
  void add(Output output) {
    itemsSoFar().add(output);
  }

  List<Output> take() {
    List<Output> taken = itemsSoFar();
    items = null;
    size = 0;
    return taken;
  }

  private List<Output> itemsSoFar() {
    if (items == null) {
      items = new ArrayList<>(1);
    }
    if (text != null) {
      items.add(new Output.Text(display.wrap(text.toString())));
      text = null;
    }
    return items;
  }
}
