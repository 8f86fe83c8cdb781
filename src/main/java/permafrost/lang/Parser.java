package permafrost.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import permafrost.lang.grammar.Cool;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Ticks;

/**
 * Turns COOL text into trees. Each method reports every mistake to the diagnostics that hold the
 * text, and gives what could be parsed, which is fit to check further but not to run.
 *
 * <p>{@link Scanner} cuts the text into tokens, {@link KeywordResolver} settles which words are
 * names, and {@link Blocks} pairs the blocks. The parser generated from {@code Cool.g4} then needs
 * one token of lookahead, and the builders turn its result into trees. Time and memory are linear
 * in the text.
 */
public final class Parser {
  /** How deeply blocks may nest, and within a statement, brackets. */
  public static final int MAX_NESTING = 100;

  /** How many terms one run of operators, or of messages and indexes, may have. */
  public static final int MAX_CHAIN = 1000;

  /**
   * The longest text, in chars: enough for the export of an object that holds the largest value.
   */
  public static final int MAX_LENGTH = 64 << 20;

  static final Expr NO_NAME = new Expr.Literal(new Span(0, 0), ObjId.NOTHING);

  private Parser() {}

  /** What a task must be charged, beforehand, for having a text parsed. */
  public static long ticksFor(String text) {
    return Ticks.PARSE_TEXT + (long) Ticks.PARSE_CHARACTER * text.length();
  }

  /**
   * Some of the objects of a file.
   *
   * @param objects one, unless the text has none or has mistakes
   * @param end the offset at which the next object's text begins, or else the length of the text
   */
  public record Section(List<ObjectDeclaration> objects, int end) {}

  /**
   * Parses the next object of a file, so that a big file need not be held as trees all at once.
   *
   * @param start 0, or the end of an earlier section
   */
  public static Section section(Diagnostics diagnostics, int start) {
    Section givenUp = new Section(List.of(), diagnostics.source().text().length());
    return attempt(() -> section(scan(diagnostics, start, true)), givenUp);
  }

  private static Section section(Tokens tokens) {
    int end = tokens.get(tokens.list().size() - 1).getStartIndex();
    Comments comments = new Comments(tokens.diagnostics().source(), tokens.comments());
    List<Cool.ObjectContext> all = new Grammar(tokens, false).file().objects().object();
    List<ObjectDeclaration> objects = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Cool.ObjectContext object = all.get(i);
      int limit = i + 1 < all.size() ? Tokens.span(object).end() : end;
      if (object.objectHeader().exception == null) {
        objects.add(new ObjectBuilder(tokens, comments).object(object, limit));
      }
    }
    return new Section(objects, end);
  }

  /** Where a text has the digits of a local object's number, as in {@code #12}. */
  public static List<Span> objectNumbers(SourceText source) {
    return attempt(() -> objectNumbers(scan(new Diagnostics(source))), List.of());
  }

  private static List<Span> objectNumbers(Tokens tokens) {
    List<Span> numbers = new ArrayList<>();
    for (int i = 1; i < tokens.list().size(); i++) {
      boolean isNumber = tokens.type(i - 1) == Cool.HASH && tokens.type(i) == Cool.INTEGER;
      if (isNumber && tokens.type(i + 1) != Cool.AT_SIGN) {
        numbers.add(Tokens.span(tokens.get(i)));
      }
    }
    return numbers;
  }

  /** Parses the inside of an object, as {@code @program} takes it. The result is named #-1. */
  public static ObjectDeclaration members(Diagnostics diagnostics) {
    var empty = new ObjectDeclaration(NO_NAME.span(), "", NO_NAME, null, List.of(), List.of(), "");
    return attempt(() -> members(scan(diagnostics)), empty);
  }

  private static ObjectDeclaration members(Tokens tokens) {
    Comments comments = new Comments(tokens.diagnostics().source(), tokens.comments());
    Cool.MembersContext members = new Grammar(tokens, false).memberText().members();
    return new ObjectBuilder(tokens, comments).members(members);
  }

  /** Parses the body of a method, as the only member of an object. Its span is empty. */
  public static ObjectDeclaration method(String name, Diagnostics diagnostics) {
    Span none = NO_NAME.span();
    List<Statement> body = statements(diagnostics);
    Member method =
        new Member.Routine(none, false, Set.of(), new Identifier(none, name), null, body, null);
    return new ObjectDeclaration(none, "", NO_NAME, null, List.of(), List.of(method), "");
  }

  /** Parses the body of a method. */
  public static List<Statement> statements(Diagnostics diagnostics) {
    return attempt(() -> statements(scan(diagnostics)), List.of());
  }

  private static List<Statement> statements(Tokens tokens) {
    LiteralBuilder literals = new LiteralBuilder(tokens);
    return new StatementBuilder(tokens, literals, new ExpressionBuilder(tokens, literals))
        .body(new Grammar(tokens, true).methodText().block());
  }

  /**
   * Parses what a programmer types after {@code ;}, where the last semicolon is optional. A final
   * expression is returned if it is all there is, or has no semicolon.
   */
  public static List<Statement> evaluation(Diagnostics diagnostics) {
    return attempt(() -> evaluation(scan(diagnostics)), List.of());
  }

  private static List<Statement> evaluation(Tokens tokens) {
    int end = tokens.list().size() - 1;
    boolean openEnded = tokens.type(end - 1) != Cool.SEMICOLON;
    if (openEnded) {
      tokens.list().add(end, Tokens.missing(Cool.SEMICOLON, tokens.get(end)));
    }
    List<Statement> statements = new ArrayList<>(statements(tokens));
    int last = statements.size() - 1;
    if (last >= 0
        && (openEnded || last == 0)
        && statements.get(last) instanceof Statement.Evaluate result) {
      statements.set(last, new Statement.Return(result.span(), result.expression()));
    }
    return statements;
  }

  /** Parses a value as it is printed, or gives null if the text is anything else. */
  public static @Nullable Object literal(Diagnostics diagnostics) {
    return literal(diagnostics, UnaryOperator.identity());
  }

  /** The same, with a function that is applied to each remote id. */
  public static @Nullable Object literal(Diagnostics diagnostics, UnaryOperator<ObjId> localize) {
    Object value = attempt(() -> literal(scan(diagnostics), localize), 0L);
    return diagnostics.hasErrors() ? null : value;
  }

  private static Object literal(Tokens tokens, UnaryOperator<ObjId> localize) {
    Cool.ConstantContext constant = new Grammar(tokens, true).constantText().constant();
    try {
      return value(
          new LiteralBuilder(tokens).constant(constant), part -> literal(part, tokens, localize));
    } catch (CoolError e) {
      tokens.error(Tokens.span(constant), String.valueOf(e.getMessage()), null);
      throw new Abandoned();
    }
  }

  private static Object literal(Expr part, Tokens tokens, UnaryOperator<ObjId> localize) {
    if (part instanceof Expr.Literal literal) {
      return literal.value();
    } else if (part instanceof Expr.RemoteObject remote) {
      return localize.apply(remote.id());
    }
    tokens.error(part.span(), "a literal names an object by its number alone, as in #3", null);
    throw new Abandoned();
  }

  /** The value of a constant, given that of each part of it which is no list or map. */
  public static Object value(Expr constant, Function<Expr, Object> valueOfPart) {
    if (constant instanceof Expr.ListOf list) {
      return CoolList.of(list.elements().stream().map(each -> value(each, valueOfPart)).toArray());
    }
    if (constant instanceof Expr.MapOf map) {
      var entries = CoolMap.builder();
      List<Expr> parts = map.keysAndValues();
      for (int i = 0; i < parts.size(); i += 2) {
        entries.put(value(parts.get(i), valueOfPart), value(parts.get(i + 1), valueOfPart));
      }
      return entries.build();
    }
    return valueOfPart.apply(constant);
  }

  private static <T> T attempt(Supplier<T> parse, T otherwise) {
    try {
      return parse.get();
    } catch (Abandoned e) {
      return otherwise;
    }
  }

  private static Tokens scan(Diagnostics diagnostics) {
    return scan(diagnostics, 0, false);
  }

  private static Tokens scan(Diagnostics diagnostics, int start, boolean stopsAtNextObject) {
    if (diagnostics.source().text().length() > MAX_LENGTH) {
      String message = "this text is longer than " + MAX_LENGTH + " characters";
      diagnostics.error(new Span(0, 0), message, "split it into several files");
      throw new Abandoned();
    }
    Tokens tokens = Scanner.scan(diagnostics, start, stopsAtNextObject);
    KeywordResolver.resolve(tokens);
    return tokens;
  }

  /** The generated parser, stopped before brackets could nest deeply enough to fill the stack. */
  private static final class Grammar extends Cool {
    private final Diagnostics diagnostics;
    private int nesting;

    Grammar(Tokens tokens, boolean isMethodBody) {
      super(new BufferedTokenStream(new ListTokenSource(Blocks.balance(tokens, isMethodBody))));
      diagnostics = tokens.diagnostics();
      removeErrorListeners();
      setErrorHandler(new Recovery(tokens));
    }

    @Override
    public void enterRule(ParserRuleContext rule, int state, int index) {
      super.enterRule(rule, state, index);
      if (nests(rule) && nesting++ > MAX_NESTING) {
        throw Abandoned.nestedTooDeeply(diagnostics, Tokens.span(rule.start));
      }
    }

    @Override
    public void exitRule() {
      if (nests(getContext())) {
        nesting--;
      }
      super.exitRule();
    }

    private static boolean nests(ParserRuleContext rule) {
      return rule instanceof ExpressionContext || rule instanceof ConstantContext;
    }
  }
}
