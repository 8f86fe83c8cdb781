package permafrost.lang;

import static java.util.Map.entry;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.lang.grammar.CoolLexer;

/**
 * What people write out of habit from MOO, C, Python or JavaScript, and how COOL says it. These are
 * consulted only for text that is a mistake anyway, so none of the words is reserved. Every key is
 * in lower case.
 */
public final class ForeignSyntax {
  private static final Map<String, Integer> KEYWORDS =
      Map.ofEntries(
          entry("elif", CoolLexer.ELSEIF),
          entry("except", CoolLexer.CATCH),
          entry("fork", CoolLexer.AT),
          entry("endfork", CoolLexer.ENDAT),
          entry("throw", CoolLexer.RAISE),
          entry("let", CoolLexer.VAR),
          entry("local", CoolLexer.VAR),
          entry("def", CoolLexer.METHOD),
          entry("function", CoolLexer.METHOD));

  private static final Map<String, String> VARIABLES =
      table(
          "me self", "write 'this' for the object, or 'player' for whoever typed the command",
          "here", "write 'location(player)'",
          "null nil none nothing", "write #-1 for no object, or 0",
          "state", "enter a state with 'state NAME;', and ask for it with current_state()",
          "location", "write 'location(this)', and change it with move(this, place)",
          "contents", "write 'contents(this)', and change it with move(thing, this)",
          "owner", "write 'owner(this)'",
          "parent", "write 'parents', and change them with chparents({parent})",
          "super", "write 'pass(@args)' to call the method that this one overrides",
          "dobjstr", "write 'dobj'",
          "iobjstr", "write 'iobj'",
          "prepstr", "write 'prep'");

  private static final Map<String, String> FUNCTIONS =
      table(
          "len length size", "did you mean 'lengthof'?",
          "print println notify tell", "write 'player.tell(text)'",
          "int toint", "did you mean 'tonum'?",
          "suspend wait", "did you mean 'sleep'?",
          "recycle", "did you mean 'destroy'?",
          "input", "did you mean 'read'?",
          "append push", "write 'items = {@items, item};'",
          "not", "'not' is !");

  /**
   * Keyed by the last token that made sense joined to the one that did not, or by the first alone.
   */
  private static final Map<String, String> SYNTAX =
      table(
          "not", "'not' is !",
          "**", "use pow(base, exponent)",
          "++", "to add one, write += 1",
          "-;", "to take one away, write -= 1",
          "===", "to compare, write ==",
          "!== <>", "'is not equal' is !=",
          "str(", "to convert, write tostr(value)",
          "num(", "to convert, write tonum(value)",
          "<<", "use shift_left(bits, places)",
          ">>", "use shift_right(bits, places)",
          "new", "to make an object, write create($parent)",
          "class", "write 'object $name', its members, and 'endobject'",
          "#", "an object is #12, and a comment starts with //");

  private static final Map<String, String> TYPES =
      table("int integer number bool boolean", "num", "string text", "str", "dict", "map");

  private ForeignSyntax() {}

  /** A hint for a variable that does not exist. */
  public static @Nullable String variable(String key) {
    return VARIABLES.get(key);
  }

  /** A hint for a function that does not exist. */
  public static @Nullable String function(String key) {
    return FUNCTIONS.get(key);
  }

  /** The type of the token that another language's keyword stands for. */
  static @Nullable Integer keyword(String word) {
    return KEYWORDS.get(word);
  }

  /** COOL's word for another language's type. */
  static @Nullable String type(String word) {
    return TYPES.get(word);
  }

  /** A hint for two tokens of which the second cannot follow the first. */
  static @Nullable String syntax(String last, String found) {
    return SYNTAX.getOrDefault(last + found, SYNTAX.get(last));
  }

  /** Takes pairs: some keys with spaces between them, and their value. */
  private static Map<String, String> table(String... pairs) {
    Map<String, String> table = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      for (String key : pairs[i].split(" ", -1)) {
        table.put(key, pairs[i + 1]);
      }
    }
    return Map.copyOf(table);
  }
}
