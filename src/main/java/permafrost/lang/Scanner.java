package permafrost.lang;

import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Cuts text into tokens and comments, and reports the stretches that are neither. */
final class Scanner extends LenientLexer {
  private static final String UNCLOSED = "this string is not closed on its line";

  private final Tokens tokens;
  private int openTemplates;
  private int outermostTemplate;

  private Scanner(Diagnostics diagnostics, int start) {
    super(diagnostics.source().text(), start);
    tokens = new Tokens(diagnostics);
    setLine(diagnostics.source().line(start));
    setCharPositionInLine(start - diagnostics.source().lineSpan(getLine()).start());
  }

  /**
   * Scans from an offset to the end of the text or, if told to, only until an {@code endobject}
   * that another object follows. The EOF token starts where the scan ended.
   */
  static Tokens scan(Diagnostics diagnostics, int start, boolean stopsAtNextObject) {
    Scanner scanner = new Scanner(diagnostics, start);
    CommonToken token;
    do {
      token = (CommonToken) scanner.nextToken();
      if (stopsAtNextObject && token.getType() == OBJECT && scanner.followsEndOfObject()) {
        scanner.endBefore(token);
      }
      scanner.accept(token);
    } while (token.getType() != EOF);
    scanner.tokens.pairParentheses();
    return scanner.tokens;
  }

  private boolean followsEndOfObject() {
    int last = tokens.list().size() - 1;
    boolean isOnlyAName = tokens.type(last - 1) == DOT || tokens.type(last - 1) == DOLLAR;
    return tokens.type(last) == ENDOBJECT && !isOnlyAName && openTemplates == 0;
  }

  /** Makes a token the EOF, and leaves the comments above it for the next scan. */
  private void endBefore(CommonToken next) {
    int end = tokens.get(tokens.list().size() - 1).getStopIndex() + 1;
    tokens.comments().removeIf(comment -> comment.start() >= end);
    next.setType(EOF);
    next.setStartIndex(end);
    next.setStopIndex(end - 1);
  }

  private void accept(CommonToken token) {
    switch (token.getType()) {
      case COMMENT -> comment(token);
      case NEWLINE, EOF -> endOfLine(token);
      case TEMPLATE_OPEN -> {
        if (openTemplates++ == 0) {
          outermostTemplate = tokens.list().size();
        }
      }
      case TEMPLATE_CLOSE -> openTemplates--;
      case UNCLOSED_STRING -> {
        if (openTemplates == 0) {
          tokens.spoil(token, UNCLOSED, "end it with \", and write a line break as \\n");
        }
      }
      case SINGLE_QUOTED -> tokens.spoil(token, "strings go in double quotes", "use \" for '");
      case STRAY -> stray(token);
      case NAME -> refusePreprocessorLine(token);
      default -> {}
    }
    if (token.getChannel() == Token.DEFAULT_CHANNEL) {
      tokens.list().add(token);
    }
  }

  /** Old files that need the C preprocessor would give an error for each use of a macro. */
  private void refusePreprocessorLine(Token word) {
    int last = tokens.list().size() - 1;
    if (tokens.type(last) == HASH && List.of("include", "define").contains(tokens.text(word))) {
      Span line = new Span(tokens.get(last).getStartIndex(), word.getStopIndex() + 1);
      tokens.error(line, "COOL has no preprocessor", "run the file through 'cpp -P' once");
      throw new Abandoned();
    }
  }

  private void comment(Token token) {
    String text = tokens.text(token);
    if (text.startsWith("/*") && text.indexOf("*/", 2) < 0) {
      int start = token.getStartIndex();
      tokens.error(new Span(start, start + 2), "this comment is never closed", "end it with */");
      throw new Abandoned();
    }
    tokens.comments().add(Tokens.span(token));
  }

  /** Drops a template that is still open, so that the next line is read as code again. */
  private void endOfLine(Token end) {
    if (openTemplates == 0) {
      return;
    }
    List<CommonToken> all = tokens.list();
    CommonToken template = all.get(outermostTemplate);
    template.setStopIndex(end.getStartIndex() - 1);
    all.subList(outermostTemplate + 1, all.size()).clear();
    String hint = _mode == TEMPLATE ? "end it with \"" : "each { needs a }, or write it as \\{";
    tokens.spoil(template, UNCLOSED, hint);
    openTemplates = 0;
    _modeStack.clear();
    mode(DEFAULT_MODE);
  }

  private void stray(CommonToken token) {
    if (tokens.isSpoiled(token)) {
      token.setType(REPORTED);
      return;
    }
    int character = tokens.text(token).codePointAt(0);
    boolean showable = Diagnostic.isVisible(character) && !Character.isSpaceChar(character);
    String shown =
        showable ? "'" + Character.toString(character) + "'" : "U+%04X".formatted(character);
    tokens.spoil(token, "the character " + shown + " has no meaning here", advice(character));
  }

  private static @Nullable String advice(int character) {
    return switch (character) {
      case '|' -> "'or' is ||, bits take bit_or(a, b), and a choice is: test ? a : b";
      case '&' -> "'and' is &&, and bits take bit_and(a, b)";
      case '^' -> "use pow(base, exponent), or for bits, bit_xor(a, b)";
      case '~' -> "use bit_not(bits)";
      case '\'', '`', '‘', '’', '“', '”' -> "strings go in plain double quotes";
      default -> Character.isLetter(character) ? "names use only a to z, digits and _" : null;
    };
  }
}
