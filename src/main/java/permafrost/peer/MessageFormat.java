package permafrost.peer;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import permafrost.task.Tracebacks;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ErrorCode;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.WorldName;

/**
 * A message as a JSON array of {@link WireValues}. Outboxes store this text, so it is part of the
 * storage format too.
 *
 * <pre>
 * ["call" or "post", target, name, caller, authority, player, argument, ...]
 * ["returned", run, number, value]
 * ["raised", run, number, error, message, [place, ...]]
 * ["bounced", sender, target, name, error, message, [place, ...], argument, ...]
 * </pre>
 */
final class MessageFormat {
  static final int MAX_LENGTH = 512 << 10;

  private static final int MAX_PLACES = 24;

  private MessageFormat() {}

  /** About what {@link #write} costs, which is bounded even for a value that it refuses. */
  static long ticksToWrite(Message message) {
    long size = 0;
    long footprint = 0;
    for (Object field : fieldsOf(message)) {
      size += Values.size(field);
      footprint += Values.footprint(field);
    }
    return Ticks.LINK_MESSAGE + (size > MAX_LENGTH ? 0 : footprint / Ticks.LINK_BYTES_PER_TICK);
  }

  /** Raises E_QUOTA if the text would be too long. */
  static String write(Message message) {
    List<Object> fields = fieldsOf(message);
    long size = 0;
    for (Object field : fields) {
      size += 1 + Values.size(field);
    }
    requireFit(size); // Before printing, so that a huge value fails cheaply.
    String text = WireValues.write(fields);
    requireFit(text.length());
    return text;
  }

  private static void requireFit(long length) {
    if (length > MAX_LENGTH) {
      throw new CoolError(
          E_QUOTA, "a message to another world can take at most " + MAX_LENGTH + " bytes");
    }
  }

  private static List<Object> fieldsOf(Message message) {
    List<Object> fields = new ArrayList<>();
    if (message instanceof Message.Request request) {
      Collections.addAll(fields, request.awaitsReply() ? "call" : "post");
      Collections.addAll(fields, request.target(), request.name());
      Collections.addAll(fields, request.caller(), request.authority(), request.player());
      fields.addAll(request.arguments().asList());
    } else if (message instanceof Message.Returned reply) {
      Collections.addAll(fields, "returned", reply.call().run(), reply.call().number());
      fields.add(reply.value());
    } else if (message instanceof Message.Raised reply) {
      Collections.addAll(fields, "raised", reply.call().run(), reply.call().number());
      add(fields, reply.trouble());
    } else if (message instanceof Message.Bounced post) {
      Collections.addAll(fields, "bounced", post.sender(), post.target(), post.name());
      add(fields, post.trouble());
      fields.addAll(post.arguments().asList());
    }
    return fields;
  }

  private static void add(List<Object> fields, Message.Trouble trouble) {
    List<String> places = trouble.places().stream().limit(MAX_PLACES).toList();
    Collections.addAll(fields, trouble.code(), trouble.message(), CoolList.copyOf(places));
  }

  static Message read(String text, String sender, WorldName receiver) throws Malformed {
    Reader in = new Reader(WireValues.read(text, sender, receiver));
    String kind = in.text();
    return switch (kind) {
      case "call", "post" ->
          new Message.Request(
              kind.equals("call"),
              in.object(),
              in.text(),
              in.object(),
              in.number(),
              in.object(),
              in.rest());
      case "returned" -> new Message.Returned(in.mark(), in.next(Object.class));
      case "raised" -> new Message.Raised(in.mark(), in.trouble(sender));
      case "bounced" ->
          new Message.Bounced(in.object(), in.object(), in.text(), in.trouble(sender), in.rest());
      default -> throw new Malformed("it is of no known kind");
    };
  }

  private static final class Reader {
    private final List<Object> fields;
    private int position;

    Reader(List<Object> fields) {
      this.fields = fields;
    }

    <T> T next(Class<T> type) throws Malformed {
      if (position == fields.size() || !type.isInstance(fields.get(position))) {
        throw new Malformed("a field is missing or has the wrong type");
      }
      return type.cast(fields.get(position++));
    }

    long number() throws Malformed {
      return next(Long.class);
    }

    /** Local code never has #-1 as its caller or player, and may compare them with unset ids. */
    long object() throws Malformed {
      long number = number();
      if (number < 0) {
        throw new Malformed("it names no object where it must");
      }
      return number;
    }

    String text() throws Malformed {
      return next(CharSequence.class).toString();
    }

    Mark mark() throws Malformed {
      return new Mark(number(), number());
    }

    /** Each place gets the sender's name here, so that a peer cannot pass one off as local. */
    Message.Trouble trouble(String sender) throws Malformed {
      ErrorCode code = next(ErrorCode.class);
      String message = Tracebacks.shortened(text());
      List<String> places =
          next(CoolList.class).asList().stream()
              .filter(Strings::is)
              .limit(MAX_PLACES)
              .map(place -> Tracebacks.shortened("[" + sender + "] " + place))
              .toList();
      return new Message.Trouble(code, message, places);
    }

    CoolList rest() throws Malformed {
      try {
        return CoolList.copyOf(fields.subList(position, fields.size()));
      } catch (CoolError e) {
        throw new Malformed("its arguments nest too deep");
      }
    }
  }
}
