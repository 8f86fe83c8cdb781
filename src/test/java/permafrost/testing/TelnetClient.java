package permafrost.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** A plain socket that never negotiates. It reads only while a test waits for something. */
public final class TelnetClient implements AutoCloseable {
  private static final Pattern TELNET_COMMAND =
      Pattern.compile("\\xff(?:\\xfa.*?\\xff\\xf0|[\\xfb-\\xfe].|.)", Pattern.DOTALL);

  private final Socket socket;

  /** A character a byte. */
  private final StringBuilder unread = new StringBuilder();

  public TelnetClient(Socket socket) {
    this.socket = socket;
    setPatience(ServerProcess.PATIENCE);
    try {
      socket.setTcpNoDelay(true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static TelnetClient connect(int port) {
    try {
      return new TelnetClient(new Socket(InetAddress.getLoopbackAddress(), port));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Socket socket() {
    return socket;
  }

  /** Types a login line, and reads past the line that confirms it. */
  public TelnetClient logIn(String line) {
    send(line).expect(" ***\n");
    return this;
  }

  /** Types lines, all in one write. */
  public TelnetClient send(String... lines) {
    return sendBytes((String.join("\r\n", lines) + "\r\n").getBytes(UTF_8));
  }

  /** Sends bytes written as in "ff fd 19". */
  public TelnetClient sendHex(String hex) {
    return sendBytes(HexFormat.ofDelimiter(" ").parseHex(hex));
  }

  public TelnetClient sendBytes(byte[] bytes) {
    try {
      socket.getOutputStream().write(bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Has a programmer evaluate something, and gives the literal that comes back. */
  public String eval(String code) {
    send("; " + code).expect("=> ");
    return expect("\n").strip();
  }

  /** Reads up to and including some text, and gives it all with no telnet commands and no CR. */
  public String expect(String text) {
    return plain(readThrough(text.replace("\n", "\r\n").getBytes(UTF_8)));
  }

  /** Like {@link #expect}, but gives up after about this long, and keeps what it has read. */
  public Optional<String> expectWithin(String text, Duration time) {
    long deadline = System.nanoTime() + time.toNanos();
    setPatience(time);
    try {
      while (unread.indexOf(text) < 0 && readMore(text)) {
        if (System.nanoTime() > deadline) {
          return Optional.empty();
        }
      }
      return Optional.of(expect(text));
    } catch (AssertionError failure) {
      if (failure.getCause() instanceof SocketTimeoutException) {
        return Optional.empty();
      }
      throw failure;
    } finally {
      setPatience(ServerProcess.PATIENCE);
    }
  }

  private void setPatience(Duration patience) {
    try {
      socket.setSoTimeout((int) patience.toMillis());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads up to and including some bytes, and gives it all; both as in "ff fb 01". */
  public String expectHex(String hex) {
    HexFormat format = HexFormat.ofDelimiter(" ");
    return format.formatHex(readThrough(format.parseHex(hex)).getBytes(ISO_8859_1));
  }

  /** Reads until the server hangs up, and gives the text that came before. */
  public String expectClosed() {
    while (readMore("the end")) {}
    return plain(take(unread.length()));
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String readThrough(byte[] bytes) {
    String wanted = new String(bytes, ISO_8859_1);
    int searched = 0;
    while (unread.indexOf(wanted, searched) < 0) {
      searched = unread.length() - wanted.length();
      if (!readMore(wanted)) {
        throw new AssertionError("Closed while waiting for '" + wanted + "' after:\n" + unread);
      }
    }
    return take(unread.indexOf(wanted, searched) + wanted.length());
  }

  private boolean readMore(String wanted) {
    try {
      byte[] buffer = new byte[8192];
      int length = socket.getInputStream().read(buffer);
      unread.append(new String(buffer, 0, Math.max(length, 0), ISO_8859_1));
      return length >= 0;
    } catch (SocketException reset) {
      return false;
    } catch (IOException e) {
      throw new AssertionError("Still waiting for '" + wanted + "' after:\n" + unread, e);
    }
  }

  private String take(int length) {
    String taken = unread.substring(0, length);
    unread.delete(0, length);
    return taken;
  }

  private static String plain(String bytes) {
    String text = TELNET_COMMAND.matcher(bytes).replaceAll("").replace("\r", "");
    return new String(text.getBytes(ISO_8859_1), UTF_8);
  }
}
