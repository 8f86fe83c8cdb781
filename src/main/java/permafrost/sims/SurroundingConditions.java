package permafrost.sims;

import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import permafrost.sims.PhraseParser.BeContext;
import permafrost.sims.PhraseParser.PossessionContext;
import permafrost.sims.PhraseParser.ReferenceContext;
import permafrost.value.Literals;

/**
 * Translates the conditions about the player, the room and other things. They become questions to
 * the core's {@code $senses}, which looks for things by id or name when the condition runs.
 */
abstract class SurroundingConditions extends PhraseBaseVisitor<Condition> {
  final PhraseScope scope;

  SurroundingConditions(PhraseScope scope) {
    this.scope = scope;
  }

  static boolean isNegative(@Nullable BeContext be) {
    return be != null && (be.IS_NOT() != null || be.NO() != null) != (be.NOT() != null);
  }

  void requireSelf(@Nullable ReferenceContext subject) {
    if (subject != null && !scope.isSelf(subject)) {
      throw new NotUnderstood("'" + Phrases.written(subject) + "' is not a name of this object");
    }
  }

  @Override
  public Condition visitGameFact(PhraseParser.GameFactContext fact) {
    return Condition.all(partsOf(fact));
  }

  List<Condition> partsOf(PhraseParser.GameFactContext fact) {
    TerminalNode clause = fact.GAME_CLAUSE();
    return GameFacts.translate(
        clause.getText(), scope, () -> visit(scope.draft.phrases.fact(clause)));
  }

  @Override
  public Condition visitPlayerHas(PhraseParser.PlayerHasContext has) {
    return playerHas(has.possession()).negatedIf(has.doesNot() != null || isNegative(has.be()));
  }

  Condition playerHas(PossessionContext what) {
    if (what.SELF() != null) {
      return isCarriedBy(scope.actor()).negatedIf(what.NO() != null);
    }
    return has(scope.actor(), what, "you need %s", "you have %s");
  }

  @Override
  public Condition visitHolds(PhraseParser.HoldsContext holds) {
    requireSelf(holds.reference());
    return has("this", holds.possession(), "it must hold %s", "it holds %s")
        .negatedIf(holds.doesNot() != null);
  }

  @Override
  public Condition visitRoomHas(PhraseParser.RoomHasContext has) {
    return has("$senses.room_of(this)", has.possession(), "%s must be here", "%s is here")
        .negatedIf(has.doesNot() != null);
  }

  private static Condition has(
      String holder, PossessionContext what, String whyFalse, String whyTrue) {
    if (what.title() == null) {
      throw new NotUnderstood("it does not say what is held");
    }
    String title = title(what.title());
    String count = "$senses.count(" + holder + ", " + Literals.print(title) + ")";
    if (what.NUMBER() == null) {
      String thing = (what.ARTICLE() == null ? "the" : what.ARTICLE().getText()) + " " + title;
      return Condition.of(count, whyFalse.formatted(thing), whyTrue.formatted(thing))
          .negatedIf(what.NO() != null);
    }
    Comparison how = Comparison.counting(what);
    Condition test = how.of(new Expression(count, ValueKind.NUMBER), count(what), title);
    String things = how.words + count(what).code() + " " + title;
    return new Condition(
        test.code(), test.opposite(), whyFalse.formatted(things), whyTrue.formatted(things));
  }

  static Expression count(PossessionContext what) {
    return Expression.literal(Operands.number(what.NUMBER()));
  }

  private static String title(PhraseParser.TitleContext title) {
    return title.STRING() == null ? Phrases.written(title) : Phrases.unquote(title.STRING());
  }

  @Override
  public Condition visitPlayerIn(PhraseParser.PlayerInContext in) {
    if (in.title() == null) {
      return isDark(scope.actor()).negatedIf(isNegative(in.be()));
    }
    String room = title(in.title());
    String test =
        "$senses.is_called($senses.room_of(%s), %s)".formatted(scope.actor(), Literals.print(room));
    return Condition.stating(test, "you are", "in the " + room).negatedIf(isNegative(in.be()));
  }

  @Override
  public Condition visitInTheDark(PhraseParser.InTheDarkContext in) {
    return isDark("this");
  }

  static Condition isDark(String where) {
    return Condition.stating("$senses.in_the_dark(" + where + ")", "it is", "dark here");
  }

  static Condition isCarriedBy(String actor) {
    return Condition.stating("$senses.carries(" + actor + ", this)", "you are", "holding it");
  }

  static Condition isHeld() {
    return Condition.stating("$senses.is_held(this)", "it is", "being carried");
  }

  static Condition isNear(String noun) {
    if (noun.matches("some(one|body)(_else)?|anyone|nobody|one")) {
      throw new NotUnderstood("'" + Words.spoken(noun) + "' is not a name");
    }
    return Condition.stating(Operands.near(noun), "the " + Words.spoken(noun) + " is", "here");
  }
}
