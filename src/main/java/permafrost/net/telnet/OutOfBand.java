package permafrost.net.telnet;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import permafrost.net.Output;

/** The MOO convention that a line starting with {@code #$#} is for the program, not the person. */
final class OutOfBand {
  private static final String MARK = "#$#";
  private static final String QUOTE = "#$\"";

  /** The mark at the start of a line, or the beginning of one that later output might finish. */
  private static final Pattern MARKED_LINE =
      Pattern.compile(
          "^(?=C#C(?:\\z|\\$C(?:\\z|#)))".replace("C", "(?:\\e\\[[0-9;]*+m)*+"), Pattern.MULTILINE);

  private OutOfBand() {}

  static boolean isMessage(String line) {
    return line.startsWith(MARK);
  }

  static String unquote(String line) {
    return line.startsWith(QUOTE) ? line.substring(QUOTE.length()) : line;
  }

  /** Indents marked lines, so that no description can open an editor in its reader's client. */
  static String disarm(String text) {
    return text.indexOf('#') < 0 ? text : MARKED_LINE.matcher(text).replaceAll(" ");
  }

  /** The lines that open the client's own editor. */
  static String edit(Output.Editor editor) {
    String body =
        editor
            .text()
            .lines()
            .map(line -> (line.startsWith(".") ? "." : "") + line + "\n")
            .collect(Collectors.joining());
    return "%s edit name: %s upload: %s\n%s.\n"
        .formatted(MARK, editor.title(), editor.upload(), body);
  }
}
