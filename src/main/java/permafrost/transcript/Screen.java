package permafrost.transcript;

import java.net.InetAddress;
import java.util.List;
import permafrost.net.Client;
import permafrost.net.Link;
import permafrost.net.Output;

/** A connection with no socket, which writes down as text whatever it is sent. */
final class Screen implements Link {
  private static final int MOST_CHARACTERS_IN_A_STEP = 10_000_000;

  private final Origin origin;
  private final StringBuilder shown;
  private Client client;
  private boolean hidden;
  private boolean closed;

  Screen(InetAddress address, Client client, StringBuilder shown) {
    this.origin = new Origin(address, "telnet", false);
    this.client = client;
    this.shown = shown;
  }

  @Override
  public Origin origin() {
    return origin;
  }

  @Override
  public Client client() {
    return client;
  }

  void setClient(Client facts) {
    client = facts;
  }

  boolean isClosed() {
    return closed;
  }

  /** Goes away as a client does that loses its line: it sees nothing more. */
  void hangUp() {
    closed = true;
  }

  @Override
  public void deliver(List<Output> output, int consumed) {
    if (!closed) {
      output.forEach(this::show);
    }
    if (shown.length() > MOST_CHARACTERS_IN_A_STEP) {
      throw new TranscriptException(
          "a player is sent over %,d characters in this step".formatted(MOST_CHARACTERS_IN_A_STEP));
    }
  }

  private void show(Output output) {
    if (output instanceof Output.Text text) {
      shown.append(text.text());
    } else if (output instanceof Output.Prompt prompt) {
      shown.append(prompt.text()).append(hidden ? "[hidden]\n" : "\n");
    } else if (output instanceof Output.HideInput hide) {
      hidden = hide.hidden();
    } else if (output instanceof Output.Gmcp gmcp && client.gmcp()) {
      shown.append("[gmcp] ").append(gmcp.message()).append('\n');
    } else if (output instanceof Output.Editor editor) {
      shown.append("[editor] ").append(editor.title()).append(" | ").append(editor.upload());
      shown.append('\n').append(editor.text()).append('\n');
    } else if (output instanceof Output.Close) {
      shown.append("[closed]\n");
      closed = true;
    }
  }
}
