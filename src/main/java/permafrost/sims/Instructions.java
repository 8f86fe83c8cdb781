package permafrost.sims;

import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import permafrost.sims.FlagWords.FlagValue;
import permafrost.sims.PhraseParser.NounContext;
import permafrost.sims.PhraseParser.ReferenceContext;
import permafrost.sims.PhraseParser.SumContext;
import permafrost.value.Literals;
import permafrost.value.Type;

/**
 * Translates one step of a sentence into COOL statements. Each {@code visit} method is for the
 * alternative of that name in {@code grammar/Phrase.g4}.
 */
final class Instructions extends PhraseBaseVisitor<List<String>> {
  private static final Expression ONE = Expression.literal(1L);

  private final PhraseScope scope;
  private final Operands operands;
  private final @Nullable StateVariable topic;

  /** The topic is the one variable that the enclosing test is about: what "reset to 0" resets. */
  Instructions(PhraseScope scope, @Nullable StateVariable topic) {
    this.scope = scope;
    this.operands = new Operands(scope);
    this.topic = topic;
  }

  @Override
  public List<String> visitEnsureAll(PhraseParser.EnsureAllContext ensure) {
    scope.state.all().forEach(variable -> scope.used.add(variable.key()));
    return List.of();
  }

  /** {@link ImplicitState} has declared the variable. Naming it makes {@code simulate} check it. */
  @Override
  public List<String> visitEnsure(PhraseParser.EnsureContext ensure) {
    scope.variable(ensure.reference());
    return List.of();
  }

  @Override
  public List<String> visitProceed(PhraseParser.ProceedContext proceed) {
    if (!scope.isSimulation) {
      throw new NotUnderstood("only 'simulate' has something to proceed with");
    }
    return SimulateMethod.passToParents(scope.draft.facts);
  }

  @Override
  public List<String> visitSignal(PhraseParser.SignalContext signal) {
    return List.of("signal(" + Literals.print(Phrases.key(signal.noun())) + ");");
  }

  @Override
  public List<String> visitEmit(PhraseParser.EmitContext emit) {
    return speak("this.emit(", emit.STRING());
  }

  @Override
  public List<String> visitTell(PhraseParser.TellContext tell) {
    return speak("$senses.tell_to(" + scope.actor() + ", ", tell.STRING());
  }

  private List<String> speak(String call, TerminalNode text) {
    scope.speaks = true;
    return List.of(call + Literals.print(Phrases.unquote(text)) + ");");
  }

  @Override
  public List<String> visitGameStep(PhraseParser.GameStepContext step) {
    TerminalNode clause = step.GAME_CLAUSE();
    return GameSteps.TABLE.translate(
        clause.getText(), scope, () -> visit(scope.draft.phrases.step(clause)));
  }

  @Override
  public List<String> visitDestroy(PhraseParser.DestroyContext destroy) {
    requireSelf(destroy.noun());
    if (destroy.noun() != null && scope.meansAnother(Phrases.key(destroy.noun()))) {
      throw new NotUnderstood("'" + Phrases.written(destroy.noun()) + "' is another object");
    }
    return List.of("destroy();");
  }

  private void requireSelf(@Nullable NounContext noun) {
    if (noun != null && !scope.isSelf(Phrases.key(noun))) {
      throw new NotUnderstood("'" + Phrases.written(noun) + "' is not a name of this object");
    }
  }

  @Override
  public List<String> visitClamp(PhraseParser.ClampContext clamp) {
    StateVariable target = scope.variable(clamp.reference());
    String value = target.number().code();
    String low = operands.numeric(clamp.sum(0)).code();
    String high = operands.numeric(clamp.sum(1)).code();
    return assign(target, "clamp(" + value + ", " + low + ", " + high + ")");
  }

  @Override
  public List<String> visitAssign(PhraseParser.AssignContext assign) {
    StateVariable target = target(assign.reference());
    SumContext value = assign.sum();
    if (target.kind() == ValueKind.NUMBER && Phrases.key(value).matches("full|max|maximum")) {
      return assign(target, scope.full(target).code());
    }
    String code = operands.valueOfKind(target.kind(), value).code();
    if (!assign.bound().isEmpty()) {
      target.expression().requireNumber(target.key());
    }
    return assign(target, bounded(code, assign.bound()));
  }

  /** The variable that is named; or, for "it" or no name at all, the topic. */
  private StateVariable target(@Nullable ReferenceContext reference) {
    if (reference != null && !scope.path(reference).isEmpty()) {
      return scope.variable(reference);
    } else if (topic == null) {
      throw new NotUnderstood("it does not say which variable to set");
    }
    return topic;
  }

  @Override
  public List<String> visitRestore(PhraseParser.RestoreContext restore) {
    StateVariable target = target(restore.reference());
    return assign(target, scope.state.defaultOf(target).code());
  }

  @Override
  public List<String> visitBecome(PhraseParser.BecomeContext become) {
    scope.readsAsProse = true;
    boolean negated = become.NOT() != null || become.NO() != null;
    if (scope.isSelf(become.reference())) {
      return mark(Phrases.key(become.noun()), negated);
    }
    StateVariable target = scope.variable(become.reference());
    if (target.kind() != ValueKind.TEXT || negated) {
      throw new NotUnderstood("'" + target.key() + "' cannot be " + Phrases.written(become.noun()));
    }
    return assign(target, Literals.print(Phrases.written(become.noun())));
  }

  @Override
  public List<String> visitMark(PhraseParser.MarkContext mark) {
    return mark(Phrases.key(mark.noun()), mark.NOT() != null);
  }

  private List<String> mark(String adjective, boolean negated) {
    FlagValue setting = FlagWords.forAdjective(adjective, scope.state);
    if (setting == null) {
      throw new NotUnderstood("nothing defines '" + Words.spoken(adjective) + "' as true or false");
    }
    return apply(new FlagValue(setting.flag(), setting.value() != negated));
  }

  private List<String> apply(FlagValue setting) {
    return assign(scope.variable(setting.flag()), String.valueOf(setting.value()));
  }

  @Override
  public List<String> visitFlip(PhraseParser.FlipContext flip) {
    StateVariable target = target(flip.reference());
    if (flip.RESET() != null) {
      boolean refills = flip.RESET().getText().equalsIgnoreCase("refill");
      return assign(target, (refills ? scope.full(target) : scope.state.defaultOf(target)).code());
    } else if (flip.CLEAR() != null) {
      return assign(target, target.literal(Type.of(target.defaultValue()).initialValue()));
    } else if (target.kind() != ValueKind.FLAG) {
      throw new NotUnderstood("'" + target.key() + "' is not true or false");
    }
    return assign(target, flip.SET() != null ? "true" : "!" + target.name());
  }

  @Override
  public List<String> visitChange(PhraseParser.ChangeContext change) {
    StateVariable target = target(change.reference());
    boolean adds = change.INCREASE() != null || change.PLUS() != null || change.PLUS_BY() != null;
    Expression amount = change.sum() == null ? ONE : operands.numeric(change.sum());
    // In "fuel - 2 + 1" the sign belongs to the 2 alone, so it is not a change by (2 + 1).
    if (amount.isCompound() && (change.PLUS() != null || change.MINUS() != null)) {
      throw new NotUnderstood("a sign can only go with one number; write 'by' or '+='");
    }
    scope.readsAsProse |= change.getText().matches("[-+].*");
    String sum = target.number().code() + (adds ? " + " : " - ") + amount.bracketed();
    return assign(target, bounded(sum, change.bound()));
  }

  private String bounded(String value, List<PhraseParser.BoundContext> bounds) {
    String code = value;
    for (PhraseParser.BoundContext bound : bounds) {
      String limit = operands.numeric(bound.limit().getRuleContext(SumContext.class, 0)).code();
      code =
          (bound.limit() instanceof PhraseParser.CeilingContext ? "min(" : "max(")
              + code
              + ", "
              + limit
              + ")";
    }
    return code;
  }

  private List<String> assign(StateVariable target, String value) {
    scope.assigned.add(target.key());
    return List.of(target.name() + " = " + value + ";");
  }

  @Override
  public List<String> visitCall(PhraseParser.CallContext call) {
    return call(Phrases.key(call.callee()), call.sum());
  }

  @Override
  public List<String> visitCommand(PhraseParser.CommandContext command) {
    requireSelf(command.noun());
    String verb = Phrases.key(command.callee());
    String rest = Phrases.key(command.name());
    String whole = rest.isEmpty() ? verb : verb + "_" + rest;
    boolean namesThis = scope.draft.callees.get(whole) == null && scope.isSelf(rest);
    List<String> code = call(namesThis ? verb : whole, List.of());
    scope.readsAsProse |= Character.isUpperCase(command.getText().charAt(0));
    return code;
  }

  /** With no method of its name, a verb still means what it says about a flag or a number. */
  private List<String> call(String key, List<SumContext> arguments) {
    Methods.Callee method = scope.draft.callees.get(key);
    if (method != null) {
      return call(key, method, arguments);
    }
    FlagValue setting = FlagWords.forVerb(key, scope.state);
    String consumed = key.replaceFirst("^consume_", "");
    if (setting != null && arguments.isEmpty() && !scope.state.isDeclared(key)) {
      return apply(setting);
    } else if (!consumed.equals(key) && arguments.size() == 1 && scope.hasVariable(consumed)) {
      StateVariable target = scope.variable(consumed);
      String value = target.number().code();
      String amount = operands.numeric(arguments.get(0)).bracketed();
      return assign(target, "max(" + value + " - " + amount + ", 0)");
    }
    throw new NotUnderstood("no method is called '" + key + "'");
  }

  private List<String> call(String key, Methods.Callee method, List<SumContext> arguments) {
    if (arguments.size() < method.arity().least() || arguments.size() > method.arity().most()) {
      throw new NotUnderstood("'" + key + "' does not take " + arguments.size() + " arguments");
    }
    scope.called.add(key);
    String values =
        arguments.stream().map(sum -> operands.visit(sum).code()).collect(Collectors.joining(", "));
    return List.of("this." + method.name() + "(" + values + ");");
  }
}
