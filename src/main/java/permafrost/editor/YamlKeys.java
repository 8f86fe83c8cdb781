package permafrost.editor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.lang.SourceText;
import permafrost.lang.Span;

/** Finds where a key is being typed by indentation alone, since half a key is not valid YAML. */
final class YamlKeys {
  private YamlKeys() {}

  /**
   * The keys that a word at this offset is under, outermost first, with "-" for an item of a list.
   * Gives null if the word does not begin its line, and so is no key.
   */
  static @Nullable List<String> above(SourceText source, int offset) {
    int line = source.line(offset);
    String margin = source.text(new Span(source.lineSpan(line).start(), offset));
    if (!margin.matches(" *(- +)?")) {
      return null;
    }
    Deque<String> keys = new ArrayDeque<>();
    int indent = margin.length();
    if (margin.contains("-")) {
      keys.push("-");
      indent = margin.indexOf('-') + 1; // A list may stand directly under its key.
    }
    while (--line >= 1 && indent > 0) {
      String text = source.lineText(line);
      String content = text.stripLeading();
      int lineIndent = text.length() - content.length();
      boolean isItem = content.startsWith("- ");
      boolean isSibling = isItem && "-".equals(keys.peek());
      if (lineIndent < indent && !content.isEmpty() && !content.startsWith("#") && !isSibling) {
        keys.push(isItem ? "-" : content.split(":", -1)[0]);
        indent = isItem ? lineIndent + 1 : lineIndent;
      }
    }
    return List.copyOf(keys);
  }
}
