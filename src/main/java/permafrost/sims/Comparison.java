package permafrost.sims;

import org.jspecify.annotations.Nullable;
import permafrost.sims.PhraseParser.AboveContext;
import permafrost.sims.PhraseParser.AtLeastContext;
import permafrost.sims.PhraseParser.AtMostContext;
import permafrost.sims.PhraseParser.BelowContext;
import permafrost.sims.PhraseParser.ComparatorContext;
import permafrost.sims.PhraseParser.PossessionContext;
import permafrost.sims.PhraseParser.UnequalContext;

/** The six comparisons, in COOL and in the words of a refusal. */
enum Comparison {
  EQUAL("==", ""),
  UNEQUAL("!=", "other than "),
  BELOW("<", "below "),
  AT_LEAST(">=", "at least "),
  ABOVE(">", "above "),
  AT_MOST("<=", "at most ");

  private final String operator;
  final String words;

  Comparison(String operator, String words) {
    this.operator = operator;
    this.words = words;
  }

  /** With no comparator, as in "fuel is 0", it is equality. */
  static Comparison written(@Nullable ComparatorContext comparator) {
    if (comparator instanceof AtMostContext) {
      return AT_MOST;
    } else if (comparator instanceof AtLeastContext) {
      return AT_LEAST;
    } else if (comparator instanceof BelowContext) {
      return BELOW;
    } else if (comparator instanceof AboveContext) {
      return ABOVE;
    }
    return comparator instanceof UnequalContext ? UNEQUAL : EQUAL;
  }

  /** Whoever has four coins also "has 3 coins". */
  static Comparison counting(PossessionContext possession) {
    return possession.comparator() == null ? AT_LEAST : written(possession.comparator());
  }

  boolean isOrdering() {
    return this != EQUAL && this != UNEQUAL;
  }

  Comparison opposite() {
    return switch (this) {
      case EQUAL -> UNEQUAL;
      case UNEQUAL -> EQUAL;
      case BELOW -> AT_LEAST;
      case AT_LEAST -> BELOW;
      case ABOVE -> AT_MOST;
      case AT_MOST -> ABOVE;
    };
  }

  /** Compares two values, the first of which the author wrote as {@code subject}. */
  Condition of(Expression left, Expression right, String subject) {
    String name = Words.spoken(subject).replaceFirst("^(the |its |state )+", "");
    return new Condition(
        left.code() + " " + operator + " " + right.code(),
        left.code() + " " + opposite().operator + " " + right.code(),
        whyNot(name, right),
        opposite().whyNot(name, right));
  }

  private String whyNot(String name, Expression right) {
    if (this == ABOVE && right.code().equals("0")) {
      return name.startsWith("player") ? "you have no " + afterPlayer(name) : "it has no " + name;
    }
    String subject = name.startsWith("player") ? "your " + afterPlayer(name) : name;
    String limit = right.code().contains("$senses.") ? "the other" : right.code();
    return subject + " must be " + words + limit;
  }

  private static String afterPlayer(String name) {
    return name.substring(name.indexOf(' ') + 1);
  }
}
