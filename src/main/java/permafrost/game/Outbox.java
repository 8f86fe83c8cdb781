package permafrost.game;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.net.Link;
import permafrost.net.Output;

/**
 * The committed output that one connection has not been sent yet, with adjacent text joined.
 *
 * <p>Output is a <i>reply</i> if the connection's own input caused it, and otherwise
 * <i>overheard</i>. Each kind has its own room, so no flood can crowd out a reply. What does not
 * fit is left out with a notice. Sizes are in characters.
 */
final class Outbox {
  private static final int SEVERAL_LINES = 512;

  /** Longer text is not joined to more, since a builder's spare room is not counted. */
  private static final int LONG_TEXT = 8 * 1024;

  /** So much overheard text may go in the same delivery as a reply, and be treated as one. */
  private static final int MIXED_WITH_REPLIES = 4 * 1024;

  /** Once overheard text has been cut, so much more is taken in lines such as pages and talk. */
  private static final int ROOM_FOR_SHORT_LINES = 1024;

  private static final int SHORT_LINE = 256;

  private static final String CUT_NOTICE = "\n[Too much output at once; the rest is left out.]";

  private final Link link;
  private final Display display;
  private final Deliveries all;
  private final int limit;
  private final Runnable onFirstUse;
  private final Tally replies = new Tally();
  private final Tally overheard = new Tally();

  /** The kind of the latest output. */
  private Tally latest = overheard;

  /** Earlier deliveries, when replies and a flood have come by turns. */
  private @Nullable List<Link.Delivery> finished;

  /** Null while there is nothing to take. */
  private @Nullable List<Output> items;

  private @Nullable StringBuilder text;
  private int textSizeClass;
  private int consumed;

  /** How much of one kind of output there is. */
  private static final class Tally {
    int size;
    boolean isCut;
    int sizeSinceCut;

    void clear() {
      size = 0;
      isCut = false;
      sizeSinceCut = 0;
    }
  }

  /** {@code onFirstUse} runs whenever it stops being empty. */
  Outbox(Link link, Display display, Deliveries all, int limit, Runnable onFirstUse) {
    this.link = link;
    this.display = display;
    this.all = all;
    this.limit = limit;
    this.onFirstUse = onFirstUse;
  }

  void addText(String more, boolean endsLine, boolean isReply) {
    Tally kind = isReply ? replies : overheard;
    if (kind.isCut) {
      if (!isReply && more.length() < SHORT_LINE && kind.sizeSinceCut < ROOM_FOR_SHORT_LINES) {
        kind.sizeSinceCut += more.length() + 1;
        addMessage(kind, render(more), endsLine);
      }
      return;
    }
    int room = roomFor(kind);
    kind.isCut = more.length() >= room;
    if (kind.isCut) {
      addMessage(kind, display.render(more.substring(0, room)) + CUT_NOTICE, true);
    } else {
      addMessage(kind, render(more), endsLine);
    }
  }

  /** Overheard messages of different size classes stay apart, so that a flood can go by itself. */
  private void addMessage(Tally kind, String shown, boolean endsLine) {
    count(kind, shown.length() + 1);
    int sizeClass = Output.sizeClassOf(shown.length());
    if (sizeClass != textSizeClass && kind == overheard && isAtEndOfLine()) {
      finishText();
    }
    textSizeClass = Math.max(textSizeClass, sizeClass);
    append(shown, endsLine);
  }

  private String render(String more) {
    return all.isPlain(more) ? more : display.render(more);
  }

  private boolean isAtEndOfLine() {
    return text != null && !text.isEmpty() && text.charAt(text.length() - 1) == '\n';
  }

  /** Adds output that cannot be cut, if there is room for all of it. */
  void addIfRoom(Output output, boolean isReply) {
    Tally kind = isReply ? replies : overheard;
    if (kind.isCut) {
      return;
    }
    int size = Output.OVERHEAD + output.size();
    kind.isCut = size > roomFor(kind);
    count(kind, kind.isCut ? 0 : size);
    if (kind.isCut) {
      append(CUT_NOTICE, true);
    } else {
      add(output);
    }
  }

  /** Adds output that the client must get. */
  void add(Output output) {
    itemsSoFar().add(output);
  }

  /** Notes that one more input has been dealt with. */
  void acknowledgeInput() {
    count(replies, 0);
    consumed++;
  }

  boolean hasReply() {
    return consumed > 0 || finished != null;
  }

  /** Whether it has begun to gather overheard text, and so little that more does no harm. */
  boolean hasFewOverheard() {
    return overheard.size > 0 && overheard.size < SEVERAL_LINES;
  }

  int replySize() {
    return replies.size;
  }

  /** Empties it into a list of deliveries. It must not be empty. */
  void takeInto(List<Link.Delivery> deliveries) {
    if (finished != null) {
      deliveries.addAll(finished);
      finished = null;
    }
    deliveries.add(new Link.Delivery(link, itemsSoFar(), consumed));
    all.addToSize(-((long) replies.size + overheard.size));
    replies.clear();
    overheard.clear();
    items = null;
    consumed = 0;
  }

  private int roomFor(Tally kind) {
    long shared = kind == replies ? limit : all.roomToOverhear(kind.size);
    return (int) Math.max(0, Math.min(limit - kind.size, shared));
  }

  private void count(Tally kind, int size) {
    open();
    kind.size += size;
    all.addToSize(size);
    if (kind != latest && overheard.size > MIXED_WITH_REPLIES) {
      startDelivery();
    }
    latest = kind;
  }

  private void startDelivery() {
    List<Output> soFar = itemsSoFar();
    if (consumed > 0 || !soFar.isEmpty()) {
      if (finished == null) {
        finished = new ArrayList<>();
      }
      finished.add(new Link.Delivery(link, soFar, consumed));
      items = new ArrayList<>(1);
      consumed = 0;
    }
  }

  private void append(String more, boolean endsLine) {
    if (text == null) {
      text = all.builders().take();
    }
    text.append(more);
    if (endsLine && text.append('\n').length() >= LONG_TEXT) {
      finishText();
    }
  }

  private List<Output> itemsSoFar() {
    finishText();
    return open();
  }

  private void finishText() {
    if (text != null) {
      open().add(new Output.Text(display.wrap(text.toString()), textSizeClass));
      all.builders().giveBack(text);
      text = null;
      textSizeClass = 0;
    }
  }

  private List<Output> open() {
    List<Output> open = items;
    if (open == null) {
      open = new ArrayList<>(1);
      items = open;
      onFirstUse.run();
    }
    return open;
  }
}
