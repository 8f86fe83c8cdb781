package permafrost.lang;

import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;
import permafrost.lang.grammar.CoolLexer;

/** The constructs that one word opens and another closes, and the words that may divide them. */
enum BlockKind {
  OBJECT(CoolLexer.OBJECT, CoolLexer.ENDOBJECT),
  METHOD(CoolLexer.METHOD, CoolLexer.ENDMETHOD),
  STATE(CoolLexer.STATE, CoolLexer.ENDSTATE),
  IF(CoolLexer.IF, CoolLexer.ENDIF, CoolLexer.ELSEIF, CoolLexer.ELSE),
  FOR(CoolLexer.FOR, CoolLexer.ENDFOR),
  WHILE(CoolLexer.WHILE, CoolLexer.ENDWHILE),
  DO(CoolLexer.DO, CoolLexer.DO_WHILE),
  AT(CoolLexer.AT, CoolLexer.ENDAT),
  TRY(CoolLexer.TRY, CoolLexer.ENDTRY, CoolLexer.CATCH);

  /** The words that divide or close a block. */
  static final IntervalSet ENDINGS = new IntervalSet();

  /** Those, and the words that open one. */
  static final IntervalSet BOUNDARIES = new IntervalSet();

  private static final @Nullable BlockKind[] BY_WORD =
      new BlockKind[CoolLexer.VOCABULARY.getMaxTokenType() + 1];

  static {
    for (BlockKind kind : values()) {
      ENDINGS.add(kind.closer);
      BY_WORD[kind.opener] = kind;
      BY_WORD[kind.closer] = kind;
      for (int divider : kind.dividers) {
        ENDINGS.add(divider);
        BY_WORD[divider] = kind;
      }
      BOUNDARIES.add(kind.opener);
    }
    BOUNDARIES.addAll(ENDINGS);
  }

  final int opener;
  final int closer;

  @SuppressWarnings("ImmutableEnumChecker") // Private, and only read.
  private final int[] dividers;

  BlockKind(int opener, int closer, int... dividers) {
    this.opener = opener;
    this.closer = closer;
    this.dividers = dividers;
  }

  /** The kind of block that a token opens, divides or closes. */
  static @Nullable BlockKind of(int type) {
    return type < 0 ? null : BY_WORD[type];
  }

  boolean isStatement() {
    return this != OBJECT && this != METHOD && this != STATE;
  }

  String openingWord() {
    return Tokens.spelling(opener);
  }

  String closingWord() {
    return this == DO ? "while (...);" : Tokens.spelling(closer);
  }
}
