package permafrost.sims;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.lang.Arity;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Mapping;

/**
 * Translates the named {@code methods}. One that is not wholly understood is left out, and so is
 * everything that calls it. An entry that is a map of fields is an action, and is not handled here.
 */
final class Methods {
  /** A key such as {@code heal(points)}. */
  private static final Pattern WITH_PARAMETERS = Pattern.compile("([^(]+)\\(([^()]*)\\)(.*)");

  /** A method that uses this word without declaring it takes it as its one argument. */
  private static final String AMOUNT = "amount";

  private static final String COOL = "_cool";

  /** A method that phrases can call, whether inherited or the object's own, by its COOL name. */
  record Callee(String name, Arity arity) {}

  private record OwnMethod(YamlNode body, boolean isCool, PhraseScope scope) {}

  private final TranslationDraft draft;
  private final Map<String, OwnMethod> methods = new LinkedHashMap<>();
  private final Set<String> disabled = new HashSet<>();

  /** Finds the methods, and declares the state that their instructions ask for. */
  Methods(TranslationDraft draft) {
    this.draft = draft;
    draft.file.entries("methods").forEach(entry -> define(entry, false));
    draft.file.entries("methods" + COOL).forEach(entry -> define(entry, true));
  }

  private void define(Entry entry, boolean isCool) {
    if (entry.value() instanceof Mapping || entry.value().isNull()) {
      return;
    }
    String key = entry.name();
    PhraseScope scope = new PhraseScope(draft);
    Matcher heading = WITH_PARAMETERS.matcher(entry.key().text());
    if (heading.matches()) {
      key = Words.key(heading.group(1) + heading.group(3));
      Words.keys(heading.group(2)).forEach(scope::addParameter);
    }
    if (isCool || key.endsWith(COOL)) {
      methods.put(key.replaceFirst(COOL + "$", ""), new OwnMethod(entry.value(), true, scope));
    } else {
      methods.putIfAbsent(key, new OwnMethod(entry.value(), false, scope));
      ImplicitState.declare(entry.value(), draft);
    }
  }

  /** Makes every method known to phrases, and then translates each. */
  void translate() {
    Map<String, Arity> inherited = draft.facts.methods();
    inherited.forEach(
        (name, arity) -> draft.callees.put(MemberNames.keyOf(name), new Callee(name, arity)));
    methods.forEach(this::makeCallable);
    methods.forEach(this::translate);
    disableCallers();
    methods.keySet().removeAll(disabled);
    methods.forEach(this::write);
  }

  private void makeCallable(String key, OwnMethod method) {
    PhraseScope scope = method.scope();
    boolean takesAmount =
        scope.parameters.isEmpty()
            && !method.isCool()
            && !draft.state.isDeclared(AMOUNT)
            && Words.of(draft.written(method.body())).contains(AMOUNT);
    if (takesAmount) {
      scope.addParameter(AMOUNT);
    }
    boolean takesAny = method.isCool() && scope.parameters.isEmpty();
    Arity arity = takesAny ? Arity.ANY : new Arity(0, scope.parameters.size());
    Callee overridden = draft.callees.get(key);
    String wanted = draft.state.isDeclared(key) ? "do_" + key : key;
    String name = draft.names.claim(overridden == null ? wanted : overridden.name());
    draft.callees.put(key, new Callee(name, arity));
  }

  private void translate(String key, OwnMethod method) {
    if (method.isCool()) {
      method
          .scope()
          .statements
          .addAll(requireNonNullElse(draft.code(method.body(), false), List.of()));
      return;
    }
    try {
      InstructionBlock.translate(draft.lines(method.body()), method.scope());
    } catch (NotUnderstood e) {
      disable(key, e);
    }
  }

  private void disable(String key, NotUnderstood fault) {
    disabled.add(key);
    YamlNode body = requireNonNull(methods.get(key)).body();
    String outcome = "the method '" + key + "' is disabled";
    draft.refuse(body, fault, outcome, TranslationDraft.INSTRUCTION_FORMS);
  }

  private void disableCallers() {
    Map<String, List<String>> callers = new HashMap<>();
    for (var method : methods.entrySet()) {
      for (String callee : method.getValue().scope().called) {
        callers.computeIfAbsent(callee, key -> new ArrayList<>()).add(method.getKey());
      }
    }
    Deque<String> pending = new ArrayDeque<>(disabled);
    while (!pending.isEmpty()) {
      String callee = pending.remove();
      for (String caller : callers.getOrDefault(callee, List.of())) {
        if (!disabled.contains(caller)) {
          disable(caller, callsDisabled(callee));
          pending.add(caller);
        }
      }
    }
  }

  private static NotUnderstood callsDisabled(String callee) {
    return new NotUnderstood("it calls '" + callee + "', which is disabled");
  }

  private void write(String key, OwnMethod method) {
    PhraseScope scope = method.scope();
    String heading = scope.heading(requireNonNull(draft.callees.get(key)).name());
    if (!scope.parameters.isEmpty()) {
      heading += "(" + String.join(" = 1, ", scope.parameters.values()) + " = 1)";
    }
    draft.explanations.addAll(scope.explanations);
    draft.members.method(method.body().span(), "", heading, scope.body());
  }

  /**
   * Some translated phrases and all that they call, directly or not.
   *
   * @param hasUnseenCode whether they call inherited or hand-written COOL, which could do anything
   */
  record CallTree(List<PhraseScope> scopes, boolean hasUnseenCode) {}

  /** Throws {@link NotUnderstood} if the phrases call a disabled method. */
  CallTree callTree(PhraseScope start) {
    List<PhraseScope> scopes = new ArrayList<>(List.of(start));
    Set<String> seen = new HashSet<>();
    boolean hasUnseenCode = false;
    for (int i = 0; i < scopes.size(); i++) {
      for (String callee : scopes.get(i).called) {
        OwnMethod method = methods.get(callee);
        if (disabled.contains(callee)) {
          throw callsDisabled(callee);
        } else if (method == null || method.isCool()) {
          hasUnseenCode = true;
        } else if (seen.add(callee)) {
          scopes.add(method.scope());
        }
      }
    }
    return new CallTree(scopes, hasUnseenCode);
  }
}
