package permafrost.language;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program that always ends, made from a seed. Most operands have the type that their operator
 * wants and a few do not, so both the compiler's fast paths and its ways out of them are taken.
 * {@code main} returns every variable, and a log of what happened on the way.
 */
final class RandomProgram {
  /** Marks where a statement could be put in, and the two ends of an expression. */
  private static final String GAP = "~";

  private static final String OPEN = "«";
  private static final String CLOSE = "»";

  /** Marks the place before an assigned variable of the object, where "this." could stand. */
  private static final String OWNER = "§";

  /** Marks the end of a constant key, where something could be added that hides it. */
  private static final String KEY_END = "¶";

  /** Marks the start of a name in parentheses, where something could be added that hides it. */
  private static final String NAME_START = "†";

  private static final int METHODS = 3;
  private static final String ALL = "{a, b, c, x, s, l, m, i, j, g, h, r}";

  private final Random random;
  private final String marked;
  private int method;
  private int loops;
  private int counters;

  RandomProgram(long seed) {
    random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (method = 0; method < METHODS; method++) {
      text.append(method());
    }
    method = 0;
    String undone = withoutMarks(method().replaceFirst("f0", "undone"));
    marked =
        """
        object #1
          num count = 1;
          list items = {1, 2, 3};
          any other;
          float level = 0.5;
          map book = [1 => ["hp" => 1, "bag" => {1, 2}], 2 => ["bag" => {3}, "HP" => 2.5]];
          list log;
          method doomed(a, x) count -= 1; level /= 2; this.undone(a, x); raise E_PERM; endmethod
          method roll_back(a, x) isolated(this, "doomed", a, x); endmethod
          method inherit(name) ignore E_VARNF; rm_var(name); endmethod
          method nap(value) sleep(0); return value; endmethod
          method show(value) ignore E_QUOTA; echo(tostr(toliteral(value))); endmethod
        %s%s
          method main
            for turn in ({1, -7, 9223372036854775807})
              try
                other = this.f%d(turn, other);
              catch code, message (any)
                other = {code, message};
              endtry
              this.show(other);
              this.show(count);
              this.show(items);
              this.show(level);
              this.show(book);
              this.show(log);
              log = {};
            endfor
          endmethod
        endobject
        object #2 parents #1; endobject
        """
            .formatted(text, undone, METHODS - 1);
  }

  /** The program, which never waits. */
  String plain() {
    return assigningThrough("");
  }

  /**
   * The same program with no key or name that the compiler knows, and no call that is rolled back.
   */
  String simplest() {
    return withoutMarks(marked.replace(KEY_END, " + \"\"").replace(NAME_START, "0 || "))
        .replace("isolated(this, \"doomed\", a, x);", "");
  }

  /** The same program, with a prefix such as "this." before each object variable that it sets. */
  String assigningThrough(String prefix) {
    return withoutMarks(marked.replace(OWNER, prefix));
  }

  private static String withoutMarks(String text) {
    return text.replaceAll("[" + GAP + OWNER + KEY_END + NAME_START + "]", "")
        .replace(OPEN, "(")
        .replace(CLOSE, ")");
  }

  /**
   * The same program, with waits between statements and within expressions, about one in so many.
   */
  String withSleeps(int rarity) {
    Random places = new Random(marked.hashCode());
    StringBuilder text = new StringBuilder();
    String unhidden = marked.replace(KEY_END, "").replace(NAME_START, "");
    for (char c : unhidden.replace(CLOSE, ")").toCharArray()) {
      String piece = String.valueOf(c);
      if (piece.equals(GAP)) {
        piece = places.nextInt(rarity) == 0 ? "sleep(0); " : "";
      } else if (piece.equals(OWNER)) {
        piece =
            places.nextInt(rarity) == 0 ? "this.nap(this)." : places.nextBoolean() ? "this." : "";
      } else if (piece.equals(OPEN)) {
        int choice = places.nextInt(3 * rarity);
        piece = choice == 0 ? "(sleep(0) || " : choice == 1 ? "this.nap(" : "(";
      }
      text.append(piece);
    }
    return text.toString();
  }

  private String method() {
    String ignored =
        one(
            "",
            "",
            "ignore E_RANGE;",
            "ignore E_MAPNF;",
            "ignore E_TYPE, E_DIV, E_MAPNF, E_FOR, E_RANGE;");
    return """
    method f%d(num a, x, float g = 2)
    %s
    var b = 2, c = 3, s = "Ab", l = {4, 5, 6}, m = [1 => 2, "k" => {7}], i, j;
    var r = book[1], seen;
    if (a > 0) var h = 0.25; endif
    %sreturn %s;
    endmethod
    """
        .formatted(method, ignored, several(2 + random.nextInt(4), "", () -> guarded(3)), ALL);
  }

  private String guarded(int depth) {
    String caught = depth == 3 ? "any" : one("any", "E_TYPE", "E_RANGE, E_DIV");
    return "try\n%scatch code (%s)\n%slog = {@log, code, %s};\nendtry\n"
        .formatted(block(depth), caught, GAP, one("a", "b", "c", "l", "i"));
  }

  private String block(int depth) {
    return several(1 + random.nextInt(2), "", () -> GAP + statement(depth - 1) + "\n");
  }

  private String statement(int depth) {
    return depth > 0 && random.nextBoolean() ? compound(depth) : simple();
  }

  private String simple() {
    String assign = one(" = ", " = ", " += ", " -= ", " *= ", " /= ", " %= ");
    return switch (random.nextInt(28)) {
      case 0, 1, 2, 3 -> one("a", "b", "c", OWNER + "count") + assign + number(2) + ";";
      case 4 -> one("x", OWNER + "other", "x", "c") + " = " + any(2) + ";";
      case 5 -> "s" + one(" = ", " += ") + text(2) + ";";
      case 6 -> one("l", OWNER + "items") + " = " + list(2) + ";";
      case 7, 8 -> one("l", OWNER + "items") + "[" + subscript() + "]" + assign + number(1) + ";";
      case 9 -> "m[" + any(1) + "] = " + any(1) + ";";
      case 10 ->
          one("m[\"k\"]", "x", "l[1]", OWNER + "other", OWNER + "items[$]")
              + one("[1]", "[$]")
              + assign
              + any(1)
              + ";";
      case 11 -> "log = {@log, " + any(2) + "};";
      case 12 -> "if (" + number(1) + ") " + jump() + " endif";
      case 13, 14 -> one("g", "h", OWNER + "level") + assign + real(2) + ";";
      case 15, 16, 17 -> edit(assign);
      case 18 -> one("r", OWNER + "book[1]", OWNER + "book[2]", "m[1]") + " = " + record() + ";";
      case 19, 20 -> look(assign);
      case 21 -> "count /= 2; level /= 2; this.roll_back(%s, %s);".formatted(number(0), any(1));
      case 22 -> "this.inherit(\"%s\");".formatted(one("count", "level", "book", "items"));
      case 23, 24, 25, 26 -> resize();
      default -> method == 0 ? "x = l;" : "x = " + call() + ";";
    };
  }

  /** An edit of a record, or of a list that lies in one. */
  private String edit(String assign) {
    String record = one("r", OWNER + "book[1]", OWNER + "book[2]");
    return switch (random.nextInt(6)) {
      case 0 -> record + "[" + key("bag") + "][1]" + assign + number(0) + ";";
      case 1 -> "r = map_delete(r, " + anyKey() + ");";
      case 3 ->
          "l[1] = {1, 2}; l[1][1] += 1;" + GAP + "l[1][" + subscript() + "] = " + any(0) + ";";
      case 2 -> record + "[" + anyKey() + "] = " + any(1) + ";";
      default -> record + "[" + key("hp") + "]" + assign + one(number(0), real(0)) + ";";
    };
  }

  /** Adds to a list or takes from it, which may be in place, and perhaps past a leaf's length. */
  private String resize() {
    String name = one("l", "items");
    String whole = "(" + NAME_START + name + ")";
    String element = one(any(1), any(0), name, name + "[$]", method == 0 ? "b" : call());
    String position = one("1", "lengthof(" + name + ")", index());
    String change =
        (name.equals("l") ? name : OWNER + name)
            + one(
                " = {@%s, %s};".formatted(whole, element),
                " = listappend(%s, %s);".formatted(whole, element),
                " = listdelete(%s, %s);".formatted(whole, position));
    String seen = one("seen = " + name + ";", "seen = " + name + "[$];", name + "[1] += 1;", "");
    return switch (random.nextInt(4)) {
      case 0 -> "for k in [1..35] %s = {@%s, k}; endfor %s".formatted(name, whole, GAP + change);
      case 1 -> "for k in [1..3] %s %s endfor".formatted(change, seen);
      default -> change + seen + GAP + change + "log = {@log, seen};";
    };
  }

  /** Reads a value that was just edited into a local, and uses that before or after an edit. */
  private String look(String assign) {
    String owner = one("book", "r");
    String change = (owner.equals("r") ? "r" : OWNER + "book[1]") + "[" + key("bag") + "][1] += 1;";
    String read =
        one(owner, owner.equals("r") ? "r[" + key("bag") + "]" : "map_get(book, 1, 0)", "book[1]");
    String use = one("log = {@log, seen};", "s = tostr(lengthof(seen));", "s = toliteral(seen);");
    String between = one(change, change, edit(assign), simple()) + "\n";
    String rest = random.nextBoolean() ? use + GAP + between : between + GAP + use;
    return change + GAP + "seen = " + marked(read) + ";" + GAP + rest;
  }

  private String record() {
    return marked(
        one(
            "r",
            "book[1]",
            "map_get(book, 2, m)",
            "[%s => %s, %s => l]".formatted(key("hp"), number(0), key("bag")),
            "[%s => {a}, %s => %s, %s => c]".formatted(key("bag"), anyKey(), any(0), key("hp"))));
  }

  private String anyKey() {
    return key(one("hp", "Hp", "bag", "new", "k1", "k2", "k3"));
  }

  private static String key(String name) {
    return "\"" + name + "\"" + KEY_END;
  }

  /** Mostly a float. */
  private String real(int depth) {
    if (depth == 0) {
      return marked(
          random.nextInt(20) == 0
              ? one("1e308", "9007199254740992.0", "0.0", "x", "l")
              : one("g", "h", "level", "1.5", "-0.25", "r[" + key("hp") + "]"));
    }
    String left = real(depth - 1);
    String right = random.nextBoolean() ? real(depth - 1) : number(depth - 1);
    String operator = one(" + ", " - ", " * ", " / ", " % ");
    return marked(
        switch (random.nextInt(6)) {
          case 0 -> one("-", "abs", "sqrt") + "(" + left + ")";
          case 1 -> one("min(", "max(") + left + ", " + right + ")";
          case 2 -> right + operator + left;
          default -> left + operator + right;
        });
  }

  private String jump() {
    return loops > 0 && random.nextInt(4) > 0
        ? one("break ", "continue ") + (1 + random.nextInt(loops)) + ";"
        : one("raise E_DIV;", "raise E_PERM, s;", "return " + ALL + ";");
  }

  private String compound(int depth) {
    String turns = "turns" + counters++;
    return switch (random.nextInt(7)) {
      case 0 -> guarded(depth);
      case 1 -> "for %s in [%s..2]\n%sendfor".formatted(one("i", "b"), index(), loop(depth));
      case 2 -> "for %s in (%s)\n%sendfor".formatted(one("j", "i, j"), source(), loop(depth));
      case 3 ->
          "var %1$s = 0; while (%1$s < 2)\n%1$s += 1;\n%2$sendwhile".formatted(turns, loop(depth));
      case 4 ->
          "var %1$s = 0; do\n%1$s += 1;\n%2$swhile (%1$s < 3 && %3$s);"
              .formatted(turns, loop(depth), number(1));
      default ->
          "if (%s)\n%selseif (%s)\n%selse\n%sendif"
              .formatted(number(2), block(depth), any(1), block(depth), block(depth));
    };
  }

  private String loop(int depth) {
    loops++;
    String body = block(depth);
    loops--;
    return body;
  }

  /** Something short to loop over. */
  private String source() {
    return marked(
        one("l[..2]", "{a, x}", "s[..2]", "[b => l, s => c]", "count", "book", "r", "items[..2]"));
  }

  private String index() {
    return marked(one("1", "2", "3", "1 + a % 3 * (a > 0)", "lengthof(l) % 4", "(b > c) + 1"));
  }

  private String subscript() {
    return random.nextInt(4) > 0
        ? index()
        : marked(one("$", "$ - " + index(), index() + " * $ / 3"));
  }

  private String call() {
    return "this.f%d(%s, %s)".formatted(random.nextInt(method), number(1), any(1));
  }

  private String any(int depth) {
    return switch (random.nextInt(6)) {
      case 0 -> text(depth);
      case 1 -> list(depth);
      case 2 -> marked(one("x", "m", "other", "1.5", "E_DIV", "#1", "j", "[a => l]", "r", "g"));
      default -> number(depth);
    };
  }

  private String number(int depth) {
    if (random.nextInt(25) == 0) {
      return marked(one("x", "2.5", "s", "j", "4611686018427387904", "-9223372036854775808"));
    }
    if (depth == 0) {
      return marked(one("a", "b", "c", "i", "count", "args[1]", "0", "1", "-1", "3", "1000"));
    }
    String left = number(depth - 1);
    return marked(
        switch (random.nextInt(14)) {
          case 0 -> one("-", "!") + left;
          case 1 -> left + " ? " + number(depth - 1) + " : " + number(depth - 1);
          case 2 -> list(depth - 1) + "[" + subscript() + "]";
          case 3 -> one("lengthof(", "typeof(") + list(depth - 1) + ")";
          case 4 -> left + " in " + list(depth - 1);
          case 5 -> any(depth - 1) + one(" == ", " != ") + any(depth - 1);
          case 6 -> left + one(" < ", " <= ", " > ", " >= ", " && ", " || ") + number(depth - 1);
          case 7 ->
              one("m[1]", "abs(" + left + ")", "max(" + left + ", b)", "bit_xor(" + left + ", c)");
          case 8 -> real(1) + one(" < ", " >= ", " == ") + one(real(0), left, "9007199254740993");
          case 9 -> record() + "[" + key("hp") + "]";
          default -> left + one(" + ", " - ", " * ", " / ", " % ") + number(depth - 1);
        });
  }

  private String text(int depth) {
    if (depth == 0) {
      return marked(one("s", "\"é😀\"", "\"\""));
    }
    return marked(
        switch (random.nextInt(4)) {
          case 0 -> text(depth - 1) + " + " + text(depth - 1);
          case 1 -> text(depth - 1) + "[" + subscript() + one("]", "..]");
          case 2 -> "tostr(" + any(depth - 1) + ")";
          default -> "$\"{" + any(depth - 1) + "}:{" + number(0) + "}\"";
        });
  }

  private String list(int depth) {
    if (depth == 0) {
      return marked(one("l", "l", "items", "{1, 2, 3}"));
    }
    return marked(
        switch (random.nextInt(5)) {
          case 0 -> "{" + several(3, ", ", () -> any(depth - 1)) + "}";
          case 1 -> "{@" + list(depth - 1) + ", " + number(depth - 1) + "}";
          case 2 -> "{" + number(depth - 1) + ", @" + list(depth - 1) + ", " + any(0) + "}";
          case 3 -> list(depth - 1) + one(" + ", " - ") + number(depth - 1);
          default -> list(depth - 1) + "[" + subscript() + one("..]", "..$]");
        });
  }

  private static String marked(String expression) {
    return OPEN + expression + CLOSE;
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String several(int count, String separator, Supplier<String> part) {
    return Stream.generate(part).limit(count).collect(Collectors.joining(separator));
  }
}
