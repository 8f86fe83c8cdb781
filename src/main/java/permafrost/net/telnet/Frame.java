package permafrost.net.telnet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static permafrost.net.telnet.Codes.IAC;
import static permafrost.net.telnet.Codes.SB;
import static permafrost.net.telnet.Codes.SE;

import io.netty.buffer.ByteBuf;

/** Anything in a telnet stream that is not text, in either direction. */
sealed interface Frame {
  void writeTo(ByteBuf out);

  /** A command of one byte, such as GO-AHEAD. */
  record Command(int code) implements Frame {
    @Override
    public void writeTo(ByteBuf out) {
      out.writeByte(IAC).writeByte(code);
    }
  }

  /** WILL, WONT, DO or DONT. */
  record Negotiation(int verb, int option) implements Frame {
    @Override
    public void writeTo(ByteBuf out) {
      out.writeByte(IAC).writeByte(verb).writeByte(option);
    }
  }

  /** An option's own message, with its 255s single. */
  @SuppressWarnings("ArrayRecordComponent") // Frames are handled once, and never compared.
  record Subnegotiation(int option, byte[] payload) implements Frame {
    Subnegotiation(int option, String text) {
      this(option, text.getBytes(UTF_8));
    }

    String text() {
      return new String(payload, UTF_8);
    }

    /** All that the server sends is UTF-8, which never holds a 255 to be doubled. */
    @Override
    public void writeTo(ByteBuf out) {
      out.writeByte(IAC).writeByte(SB).writeByte(option);
      out.writeBytes(payload).writeByte(IAC).writeByte(SE);
    }
  }
}
