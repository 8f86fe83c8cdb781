package permafrost.net.telnet;

import static permafrost.net.telnet.Codes.DO;
import static permafrost.net.telnet.Codes.DONT;
import static permafrost.net.telnet.Codes.WILL;
import static permafrost.net.telnet.Codes.WONT;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which options are on, agreed without loops as in RFC 1143: a message that asks for the present
 * state, or answers our own offer, gets no reply. The server offers each option once and never
 * withdraws one, so three of the RFC's states are enough.
 */
final class Options {
  /** What the server offers. SGA is missing on purpose: with ECHO it ends line editing. */
  enum Option {
    TERMINAL_TYPE(DO, Codes.TERMINAL_TYPE),
    WINDOW_SIZE(DO, Codes.WINDOW_SIZE),
    EOR(WILL, Codes.EOR),
    CHARSET(WILL, Codes.CHARSET),
    GMCP(WILL, Codes.GMCP),
    MSSP(WILL, Codes.MSSP),
    MCCP2(WILL, Codes.MCCP2);

    private final int verb;
    private final int code;

    Option(int verb, int code) {
      this.verb = verb;
      this.code = code;
    }

    Frame.Negotiation offer() {
      return new Frame.Negotiation(verb, code);
    }
  }

  /** What a client's message calls for: perhaps a reply, and perhaps acting on a change. */
  record Outcome(Frame.@Nullable Negotiation reply, @Nullable Option changed) {}

  private final Set<Option> unanswered = EnumSet.allOf(Option.class);
  private final Set<Option> on = EnumSet.noneOf(Option.class);
  private boolean echoOffered;

  boolean isOn(Option option) {
    return on.contains(option);
  }

  /**
   * Notes that WILL ECHO was sent. Answers about ECHO are ignored from then on, since some clients
   * give none and others give them after the next prompt has begun.
   */
  void echoOffered() {
    echoOffered = true;
  }

  Outcome receive(Frame.Negotiation message) {
    boolean wanted = message.verb() == WILL || message.verb() == DO;
    boolean ours = message.verb() == DO || message.verb() == DONT;
    var agreement = new Frame.Negotiation(ours ? WILL : DO, message.option());
    var refusal = new Frame.Negotiation(ours ? WONT : DONT, message.option());
    for (Option option : Option.values()) {
      if (option.offer().equals(agreement)) {
        boolean isAnswer = unanswered.remove(option);
        boolean changed = wanted ? on.add(option) : on.remove(option);
        Frame.Negotiation acknowledgement = wanted ? agreement : refusal;
        return new Outcome(changed && !isAnswer ? acknowledgement : null, changed ? option : null);
      }
    }
    boolean answersEcho = ours && echoOffered && message.option() == Codes.ECHO;
    return new Outcome(wanted && !answersEcho ? refusal : null, null);
  }
}
