package permafrost.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.account.Visitors;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.net.TypedText;
import permafrost.peer.Malformed;
import permafrost.value.RemoteId;
import permafrost.world.World;

/** Frames to and from bytes. Each frame, input and output starts with a letter for its kind. */
final class FrameFormat {
  /** More than an outbox holds. It keeps a few bytes from standing for much memory. */
  private static final int MAX_OUTPUTS = 100_000;

  private FrameFormat() {}

  static void write(SessionFrame frame, ByteBuf out) {
    out.writeLong(frame.session());
    if (frame instanceof SessionFrame.Open open) {
      writeOrigin(open.origin(), out.writeByte('O'));
      writeTraveller(open.traveller(), out);
      writeClient(open.client(), out);
    } else if (frame instanceof SessionFrame.Resume resume) {
      writeClient(resume.client(), out.writeByte('R').writeLong(resume.confirmed()));
    } else if (frame instanceof SessionFrame.Typed typed) {
      writeInput(typed.input(), out.writeByte('T').writeLong(typed.number()));
    } else if (frame instanceof SessionFrame.ClientChanged changed) {
      writeClient(changed.client(), out.writeByte('C'));
    } else if (frame instanceof SessionFrame.Delivered delivered) {
      out.writeByte('D').writeLong(delivered.done()).writeBoolean(delivered.isStored());
      delivered.output().forEach(output -> writeOutput(output, out));
      out.writeByte('.');
    } else {
      out.writeByte(frame instanceof SessionFrame.Ended ? 'E' : 'G');
    }
  }

  static SessionFrame read(ByteBuf in) throws Malformed {
    try {
      long session = in.readLong();
      return switch (in.readByte()) {
        case 'O' ->
            new SessionFrame.Open(session, readOrigin(in), readTraveller(in), readClient(in));
        case 'R' -> new SessionFrame.Resume(session, in.readLong(), readClient(in));
        case 'T' -> new SessionFrame.Typed(session, in.readLong(), readInput(in));
        case 'C' -> new SessionFrame.ClientChanged(session, readClient(in));
        case 'D' ->
            new SessionFrame.Delivered(session, in.readLong(), in.readBoolean(), readOutputs(in));
        case 'E' -> new SessionFrame.Ended(session);
        case 'G' -> new SessionFrame.Gone(session);
        default -> throw new Malformed("it has an unknown kind of frame");
      };
    } catch (IndexOutOfBoundsException | IllegalArgumentException | UnknownHostException e) {
      throw new Malformed("it has a frame that is cut short or garbled");
    }
  }

  private static void writeOrigin(Link.Origin origin, ByteBuf out) {
    byte[] address = origin.address().getAddress();
    out.writeByte(address.length).writeBytes(address);
    writeText(origin.transport(), out).writeBoolean(origin.secure());
  }

  private static Link.Origin readOrigin(ByteBuf in) throws UnknownHostException {
    byte[] address = new byte[in.readUnsignedByte()];
    in.readBytes(address);
    return new Link.Origin(InetAddress.getByAddress(address), readText(in), in.readBoolean());
  }

  private static void writeTraveller(@Nullable Traveller traveller, ByteBuf out) {
    out.writeBoolean(traveller != null);
    if (traveller != null) {
      writeText(traveller.name(), out.writeLong(traveller.number()));
      writeText(traveller.exitWorld(), out.writeLong(traveller.room()));
    }
  }

  private static @Nullable Traveller readTraveller(ByteBuf in) throws Malformed {
    return in.readBoolean()
        ? new Traveller(readObjectNumber(in), readName(in), readObjectNumber(in), readWorld(in))
        : null;
  }

  private static void writeClient(Client client, ByteBuf out) {
    writeText(client.name(), out);
    out.writeInt(client.width()).writeInt(client.height()).writeInt(client.colours());
    out.writeBoolean(client.screenReader());
    out.writeBoolean(client.gmcp());
    out.writeBoolean(client.wrapsText());
  }

  private static Client readClient(ByteBuf in) {
    return new Client(
        readText(in),
        in.readInt(),
        in.readInt(),
        in.readInt(),
        in.readBoolean(),
        in.readBoolean(),
        in.readBoolean());
  }

  private static void writeInput(Input input, ByteBuf out) {
    if (input instanceof Input.Line line && line.text().equals(line.asTyped())) {
      writeText(line.text(), out.writeByte('l'));
    } else if (input instanceof Input.Line line) {
      writeText(line.asTyped(), writeText(line.text(), out.writeByte('c')));
    } else if (input instanceof Input.Gmcp message) {
      writeText(message.json(), writeText(message.name(), out.writeByte('g')));
    } else if (input == Input.Signal.LINE_TOO_LONG) {
      out.writeByte('x');
    } else {
      throw new IllegalArgumentException(input + " is not relayed as an input");
    }
  }

  private static Input readInput(ByteBuf in) throws Malformed {
    return switch (in.readByte()) {
      case 'l' -> new Input.Line(TypedText.clean(readText(in)));
      case 'c' -> new Input.Line(TypedText.clean(readText(in)), readText(in));
      case 'g' -> new Input.Gmcp(readText(in), readText(in));
      case 'x' -> Input.Signal.LINE_TOO_LONG;
      default -> throw new Malformed("it has an unknown kind of input");
    };
  }

  /** Keeping a socket alive is the near end's own business, so that output is left out. */
  private static void writeOutput(Output output, ByteBuf out) {
    if (output instanceof Output.Text text) {
      writeText(text.text(), out.writeByte('t')).writeByte(text.sizeClass());
    } else if (output instanceof Output.Prompt prompt) {
      writeText(prompt.text(), out.writeByte('p'));
    } else if (output instanceof Output.HideInput hide) {
      out.writeByte('h').writeBoolean(hide.hidden());
    } else if (output instanceof Output.Gmcp message) {
      writeText(message.json(), writeText(message.name(), out.writeByte('g')));
    } else if (output instanceof Output.Editor editor) {
      writeText(editor.title(), out.writeByte('e'));
      writeText(editor.upload(), out);
      writeText(editor.text(), out);
    } else if (output instanceof Output.Onward onward) {
      writeText(onward.world(), out.writeByte('o')).writeLong(onward.room());
    } else if (output instanceof Output.Close close) {
      out.writeByte('c').writeBoolean(close.temporary());
    }
  }

  private static List<Output> readOutputs(ByteBuf in) throws Malformed {
    List<Output> outputs = new ArrayList<>(1);
    for (byte kind; (kind = in.readByte()) != '.'; ) {
      if (outputs.size() == MAX_OUTPUTS) {
        throw new Malformed("it has too many pieces of output");
      }
      outputs.add(readOutput(kind, in));
    }
    return outputs;
  }

  private static Output readOutput(byte kind, ByteBuf in) throws Malformed {
    return switch (kind) {
      case 't' -> new Output.Text(readText(in), in.readByte());
      case 'p' -> new Output.Prompt(readText(in));
      case 'h' -> new Output.HideInput(in.readBoolean());
      case 'g' -> new Output.Gmcp(readText(in), readText(in));
      case 'e' -> new Output.Editor(readText(in), readText(in), readText(in));
      case 'o' -> new Output.Onward(readWorld(in), readObjectNumber(in));
      case 'c' -> new Output.Close(in.readBoolean());
      default -> throw new Malformed("it has an unknown kind of output");
    };
  }

  private static long readObjectNumber(ByteBuf in) throws Malformed {
    long number = in.readLong();
    if (number < 0 || number >= World.MAX_ID) {
      throw new Malformed("it has a number that no object can have");
    }
    return number;
  }

  private static String readName(ByteBuf in) throws Malformed {
    String name = readText(in);
    if (!Visitors.isNameAtHome(name)) {
      throw new Malformed("it has a name that no player can have");
    }
    return name;
  }

  private static String readWorld(ByteBuf in) throws Malformed {
    String world = readText(in);
    if (!RemoteId.isWorldName(world)) {
      throw new Malformed("it has a name that no world can have");
    }
    return world.toLowerCase(Locale.ROOT);
  }

  private static ByteBuf writeText(String text, ByteBuf out) {
    byte[] bytes = text.getBytes(UTF_8);
    return out.writeInt(bytes.length).writeBytes(bytes);
  }

  private static String readText(ByteBuf in) {
    return in.readSlice(in.readInt()).toString(UTF_8);
  }
}
