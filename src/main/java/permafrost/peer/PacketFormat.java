package permafrost.peer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A packet as lines of ASCII. The first holds the version and the fields of {@link Packet} in
 * order, parted by spaces. Each other line is a run and a message in {@link MessageFormat}.
 */
final class PacketFormat {
  static final int VERSION = 1;

  /** The bytes that a message takes beside its text: a run, a space and a line end. */
  static final int BYTES_PER_LINE = 21;

  /** Room for the longest message and a header. */
  static final int MAX_BYTES = MessageFormat.MAX_LENGTH + 1024;

  private static final int MAX_HEADER_WORDS = 20;

  private PacketFormat() {}

  static byte[] write(Packet packet) {
    Packet.Greeting greeting = packet.greeting();
    Packet.Progress progress = packet.progress();
    Packet.Consent consent = packet.consent();
    StringBuilder text = new StringBuilder().append(VERSION);
    append(text, greeting.stamp(), greeting.heard(), greeting.to(), greeting.isLast());
    append(text, progress.confirmed(), progress.done(), progress.queued());
    append(text, consent.isReady(), consent.fork(), consent.accepts(), consent.follows());
    append(text, packet.first());
    for (Packet.Line line : packet.lines()) {
      text.append('\n').append(line.run()).append(' ').append(line.text());
    }
    return text.toString().getBytes(US_ASCII);
  }

  private static void append(StringBuilder text, Object... fields) {
    for (Object field : fields) {
      text.append(' ');
      if (field instanceof Mark mark) {
        text.append(mark.run()).append(' ').append(mark.number());
      } else {
        text.append(field);
      }
    }
  }

  static Packet read(byte[] bytes) throws Malformed {
    Iterator<String> lines = new String(bytes, US_ASCII).lines().iterator();
    Header header = new Header(lines.hasNext() ? lines.next() : "");
    long version = header.number();
    if (version != VERSION) {
      throw new Malformed(
          "it speaks version %d of the protocol, and this server speaks version %d"
              .formatted(version, VERSION));
    }
    var greeting =
        new Packet.Greeting(header.mark(), header.mark(), header.number(), header.flag());
    var progress = new Packet.Progress(header.mark(), header.mark(), header.number());
    var consent =
        new Packet.Consent(header.flag(), header.fork(), header.number(), header.number());
    long first = header.number();
    if (header.words.hasNext() || greeting.stamp().run() == 0) {
      throw notAPacket();
    }
    List<Packet.Line> messages = new ArrayList<>();
    while (lines.hasNext()) {
      messages.add(lineOf(lines.next()));
    }
    return new Packet(greeting, progress, consent, first, messages);
  }

  private static Packet.Line lineOf(String line) throws Malformed {
    int space = line.indexOf(' ');
    if (space < 0) {
      throw notAPacket();
    }
    return new Packet.Line(numberOf(line.substring(0, space)), line.substring(space + 1));
  }

  /** At most 18 digits, so that no sum of two overflows. */
  private static long numberOf(String word) throws Malformed {
    if (word.isEmpty() || word.length() > 18 || !word.chars().allMatch(Character::isDigit)) {
      throw notAPacket();
    }
    return Long.parseLong(word);
  }

  private static Malformed notAPacket() {
    return new Malformed("it is not a packet of a link");
  }

  private static final class Header {
    final Iterator<String> words;

    Header(String line) {
      words = List.of(line.split(" ", MAX_HEADER_WORDS)).iterator();
    }

    String word() throws Malformed {
      if (!words.hasNext()) {
        throw notAPacket();
      }
      return words.next();
    }

    long number() throws Malformed {
      return numberOf(word());
    }

    Mark mark() throws Malformed {
      return new Mark(number(), number());
    }

    boolean flag() throws Malformed {
      return Boolean.parseBoolean(word());
    }

    Fork fork() throws Malformed {
      try {
        return Fork.valueOf(word());
      } catch (IllegalArgumentException e) {
        throw notAPacket();
      }
    }
  }
}
