package permafrost.sims;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.sims.FlagWords.FlagValue;
import permafrost.sims.PhraseParser.QualityContext;
import permafrost.sims.PhraseParser.ReferenceContext;
import permafrost.sims.PhraseParser.SumContext;
import permafrost.value.Literals;

/**
 * Translates conditions: "and", "or" and "not", and the tests on state. Each {@code visit} method
 * is for the alternative of that name in {@code grammar/Phrase.g4}. {@link SurroundingConditions}
 * has those about the player and the room.
 */
final class Conditions extends SurroundingConditions {

  private final Operands operands;

  Conditions(PhraseScope scope) {
    super(scope);
    operands = new Operands(scope);
  }

  /** The parts that must all hold, apart, so that a refusal can name the one that does not. */
  List<Condition> parts(PhraseParser.ConditionContext condition) {
    return condition.conjunction().size() == 1
        ? condition.conjunction(0).negation().stream()
            .flatMap(part -> parts(part).stream())
            .toList()
        : List.of(visit(condition));
  }

  private List<Condition> parts(PhraseParser.NegationContext part) {
    return part.negators.isEmpty() && part.fact() instanceof PhraseParser.GameFactContext fact
        ? partsOf(fact)
        : List.of(visit(part));
  }

  @Override
  public Condition visitTest(PhraseParser.TestContext test) {
    return visit(test.condition()).negatedIf(test.UNLESS() != null);
  }

  @Override
  public Condition visitCondition(PhraseParser.ConditionContext condition) {
    return Condition.any(condition.conjunction().stream().map(this::visit).toList());
  }

  @Override
  public Condition visitConjunction(PhraseParser.ConjunctionContext conjunction) {
    return Condition.all(conjunction.negation().stream().map(this::visit).toList());
  }

  @Override
  public Condition visitNegation(PhraseParser.NegationContext negation) {
    return visit(negation.fact()).negatedIf(negation.negators.size() % 2 == 1);
  }

  @Override
  public Condition visitGroup(PhraseParser.GroupContext group) {
    return visit(group.condition());
  }

  @Override
  public Condition visitConstant(PhraseParser.ConstantContext constant) {
    return Condition.ALWAYS.negatedIf(constant.NEVER() != null);
  }

  @Override
  public Condition visitChance(PhraseParser.ChanceContext chance) {
    double times = Operands.number(chance.NUMBER(0)).doubleValue();
    double outOf = chance.IN() == null ? 100 : Operands.number(chance.NUMBER(1)).doubleValue();
    if (outOf == 0 || times > outOf) {
      throw new NotUnderstood("'" + Phrases.written(chance) + "' is more than certain");
    }
    String odds = Literals.print(times / outOf);
    String luck = "luck is against you";
    return new Condition("random_float() < " + odds, "random_float() >= " + odds, luck, luck);
  }

  @Override
  public Condition visitTruth(PhraseParser.TruthContext truth) {
    if (Operands.sole(truth.sum()) instanceof PhraseParser.TruthValueContext constant) {
      return Condition.ALWAYS.negatedIf(constant.FALSE() != null);
    }
    ReferenceContext reference = Operands.soleReference(truth.sum());
    String key = reference == null ? null : scope.soleKey(reference);
    if (key != null
        && !scope.hasParameterOrVariable(key)
        && FlagWords.forAdjective(key, scope.state) != null) {
      return itIs(key);
    }
    return whileNear(
        truth.sum(), truthOf(operands.visit(truth.sum()), Phrases.written(truth.sum())));
  }

  private static Condition truthOf(Expression value, String written) {
    String name = Words.spoken(written).replaceFirst("^(the |state |is )+", "");
    return switch (value.kind()) {
      case FLAG -> Condition.stating(value.code(), "it is", name);
      case NUMBER -> {
        Condition some = Comparison.ABOVE.of(value, Expression.ZERO, name);
        yield new Condition(some.code(), some.opposite(), "it has no " + name, "it has " + name);
      }
      case TEXT -> throw new NotUnderstood("'" + written + "' is text, not true or false");
      default -> Condition.of(value.code(), "it has no " + name, "it has " + name);
    };
  }

  /** The second half of "it has fuel and is not lit". */
  @Override
  public Condition visitItIs(PhraseParser.ItIsContext is) {
    return itIs(Phrases.key(is.noun())).negatedIf(isNegative(is.be()));
  }

  /** The test for "it is ADJECTIVE": "closed" asks whether {@code open} is false. */
  private Condition itIs(String adjective) {
    FlagValue setting = FlagWords.forAdjective(adjective, scope.state);
    StateVariable flag = scope.variable(setting == null ? adjective : setting.flag());
    return truthOf(flag.expression(), flag.key().equals("state") ? "on" : flag.key())
        .negatedIf(setting != null && !setting.value());
  }

  @Override
  public Condition visitComparison(PhraseParser.ComparisonContext comparison) {
    SumContext left = comparison.sum(0);
    SumContext right = comparison.sum(1);
    boolean negated = isNegative(comparison.be());
    ReferenceContext subject = Operands.soleReference(left);
    if (comparison.comparator() == null && subject != null) {
      boolean isWord =
          Operands.soleReference(right) != null
              || Operands.sole(right) instanceof PhraseParser.TruthValueContext;
      String other = otherObject(subject);
      if (isWord && scope.isSelf(subject)) {
        return itIs(Phrases.key(right)).negatedIf(negated);
      } else if (isWord && other != null) {
        return neighbourIs(other, Phrases.key(right), negated);
      }
    }
    Comparison how = Comparison.written(comparison.comparator());
    Expression value = how.isOrdering() ? operands.numeric(left) : operands.visit(left);
    Condition test =
        how.of(value, operands.valueOfKind(value.kind(), right), Phrases.written(left));
    return whileNear(left, whileNear(right, test.negatedIf(negated)));
  }

  /** The noun, if the reference is one that means nothing on this object. */
  private @Nullable String otherObject(ReferenceContext reference) {
    String key = scope.soleKey(reference);
    return key == null || scope.isSelf(reference) || scope.hasParameterOrVariable(key) ? null : key;
  }

  private Condition neighbourIs(String noun, String adjective, boolean negated) {
    FlagValue setting =
        FlagWords.forAdjective(adjective, flag -> scope.draft.facts.neighbours().test(noun, flag));
    if (setting == null) {
      throw new NotUnderstood("nothing defines '" + Words.spoken(noun) + "' or what it is");
    }

    Condition flag =
        Condition.stating(
            operands.neighbourValue(noun, setting.flag()).code(),
            "the " + Words.spoken(noun) + " is",
            Words.spoken(setting.flag()));
    return Condition.all(List.of(isNear(noun), flag.negatedIf(negated == setting.value())));
  }

  /** A test on another object's state fails where that object is not around. */
  private Condition whileNear(SumContext sum, Condition test) {
    ReferenceContext reference = Operands.soleReference(sum);
    List<String> path = reference == null ? List.of() : scope.path(reference);
    boolean isOther = path.size() == 2 && !Operands.isLength(path);
    return isOther ? Condition.all(List.of(isNear(path.get(0)), test)) : test;
  }

  @Override
  public Condition visitBetween(PhraseParser.BetweenContext between) {
    Expression value = operands.numeric(between.sum(0));
    String name = Phrases.written(between.sum(0));
    Condition low = Comparison.AT_LEAST.of(value, operands.numeric(between.sum(1)), name);
    Condition high = Comparison.AT_MOST.of(value, operands.numeric(between.sum(2)), name);
    return Condition.all(List.of(low, high)).negatedIf(isNegative(between.be()));
  }

  @Override
  public Condition visitIs(PhraseParser.IsContext is) {
    ReferenceContext subject = is.reference();
    QualityContext quality = is.quality();
    boolean negated = isNegative(is.be());
    String other = otherObject(subject);
    if (scope.isSelf(subject)) {
      return itHasQuality(quality).negatedIf(negated);
    } else if (other != null && quality.HERE() != null) {
      return isNear(other).negatedIf(negated);
    }
    return hasQuality(scope.variable(subject), quality).negatedIf(negated);
  }

  private Condition itHasQuality(QualityContext quality) {
    String word = Phrases.key(quality);
    if (scope.state.hasFlag(word)) {
      return itIs(word);
    } else if (quality.HELD() != null) {
      return isHeld();
    } else if (quality.DARK() != null) {
      return isDark("this");
    } else if (quality.EMPTY() != null && scope.draft.facts.coreNames().contains("capacity")) {
      return Condition.of("contents(this)", "it is empty", "it is not empty").not();
    }
    return itIs(word);
  }

  private Condition hasQuality(StateVariable variable, QualityContext quality) {
    Expression value = variable.expression();
    String name = variable.key();
    if (value.kind() == ValueKind.TEXT) {
      return Comparison.EQUAL.of(value, Expression.literal(Phrases.written(quality)), name);
    }
    return switch (quality.getStart().getType()) {
      case PhraseLexer.SET -> truthOf(value, name);
      case PhraseLexer.CLEAR, PhraseLexer.EMPTY -> truthOf(value, name).not();
      case PhraseLexer.NEGATIVE -> Comparison.BELOW.of(variable.number(), Expression.ZERO, name);
      case PhraseLexer.POSITIVE -> Comparison.ABOVE.of(variable.number(), Expression.ZERO, name);
      case PhraseLexer.FULL ->
          Comparison.AT_LEAST.of(variable.number(), scope.full(variable), name);
      default -> throw new NotUnderstood("'" + name + "' cannot be " + Phrases.written(quality));
    };
  }

  /** "lamp has fuel" is about a number. "have ticket", with no such number, is the player's. */
  @Override
  public Condition visitHas(PhraseParser.HasContext has) {
    PhraseParser.PossessionContext what = has.possession();
    String key = what.title() == null ? "" : Phrases.key(what.title());
    boolean speaksOfPlayer =
        has.reference() == null && has.HAS().getText().equalsIgnoreCase("have");
    if (speaksOfPlayer && !scope.hasVariable(key)) {
      return playerHas(what);
    }
    requireSelf(has.reference());
    Expression value = scope.variable(key).expression();
    Condition test =
        what.NUMBER() == null
            ? truthOf(value, key).negatedIf(what.NO() != null)
            : Comparison.counting(what).of(value.requireNumber(key), count(what), key);
    return test.negatedIf(has.doesNot() != null);
  }

  @Override
  public Condition visitThereIs(PhraseParser.ThereIsContext there) {
    PhraseParser.PossessionContext what = there.possession();
    if (what.title() == null || !scope.state.isDeclared(Phrases.key(what.title()))) {
      throw new NotUnderstood("'there is' goes with a number in the state; or write 'room has'");
    }
    String key = Phrases.key(what.title());
    Expression value = scope.variable(key).number();
    return what.NUMBER() == null
        ? Comparison.ABOVE.of(value, Expression.ZERO, key).negatedIf(what.NO() != null)
        : Comparison.counting(what).of(value, count(what), key);
  }

  @Override
  public Condition visitOutOf(PhraseParser.OutOfContext out) {
    requireSelf(out.reference());
    String key = Phrases.key(out.noun());
    return truthOf(scope.variable(key).expression(), key).negatedIf(!isNegative(out.be()));
  }
}
