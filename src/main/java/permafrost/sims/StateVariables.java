package permafrost.sims;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Suggestions;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Scalar;
import permafrost.value.Type;
import permafrost.value.Values;

/**
 * The state of one object: what its parents give it, then {@code defaults}, then {@code state}. A
 * plain field becomes state too, as soon as a phrase names it.
 */
final class StateVariables {
  private final ObjectFile file;
  private final WorldFacts facts;
  private final MemberNames names;
  private final LongConsumer meter;
  private final Map<String, StateVariable> variables = new LinkedHashMap<>();
  private final Set<String> defaultsInUse = new HashSet<>();

  StateVariables(ObjectFile file, WorldFacts facts, MemberNames names, LongConsumer meter) {
    this.meter = meter;
    this.file = file;
    this.facts = facts;
    this.names = names;
    file.entries("defaults").forEach(entry -> define(entry, true));
    List.copyOf(variables.keySet()).stream()
        .filter(StateVariables::mayBeState)
        .forEach(this::defineFromField);
    WorldFacts.CORE_FLAGS.forEach(this::defineFromField);
    if (file.get("state") instanceof Scalar) {
      defineFromField("state");
    }
    file.entries("state").forEach(entry -> define(entry, false));
    shutWhatIsLocked();
    // A child copies its parent's state, or its fuel would fall whenever the parent's did.
    for (var inherited : facts.variables().entrySet()) {
      if (inherited.getValue().isState()) {
        find(MemberNames.keyOf(inherited.getKey()));
      }
    }
  }

  private void shutWhatIsLocked() {
    StateVariable locked = variables.get("locked");
    boolean isLocked = locked != null && Values.isTrue(locked.initial());
    StateVariable open = isLocked && !variables.containsKey("open") ? find("open") : null;
    if (open != null) {
      variables.put("open", open.startingAt(0L));
    }
  }

  /** Whether a plain field of this name can be state. */
  private static boolean mayBeState(String field) {
    return !FieldShape.FIELDS.containsKey(field) || field.matches("capacity|plural|gender|article");
  }

  private void defineFromField(String field) {
    Entry entry = file.entry(field);
    if (entry != null) {
      define(entry, false);
    }
  }

  private void define(Entry entry, boolean isDefault) {
    String key = entry.name();
    YamlNode node =
        entry.value() instanceof Scalar one ? one.withoutNeedlessQuotes() : entry.value();
    StateVariable known = variables.containsKey(key) ? variables.get(key) : inherited(key);
    if (known == null) {
      variables.put(
          key,
          new StateVariable(
              key, names.claim(key), kindOf(node), node.value(), node.value(), isDefault));
    } else if (isDefault) {
      Object value = fitted(node, known);
      variables.put(key, new StateVariable(key, known.name(), known.kind(), value, value, true));
    } else {
      variables.put(key, known.startingAt(fitted(node, known)));
    }
  }

  private static ValueKind kindOf(YamlNode node) {
    if (node.isNull()) {
      return ValueKind.ANYTHING;
    }
    return node instanceof Scalar s && s.isFlag() ? ValueKind.FLAG : ValueKind.of(node.value());
  }

  /** The node's value if the variable can hold it, and otherwise, with a warning, its default. */
  private Object fitted(YamlNode node, StateVariable known) {
    Object value = node.value();
    if (known.kind() == ValueKind.TEXT && node instanceof Scalar scalar && !node.isNull()) {
      return scalar.text();
    } else if (known.kind().isNumeric() && node instanceof Scalar scalar && !node.isNull()) {
      value = new Scalar(scalar.span(), scalar.text().strip(), true).value();
    }
    WorldFacts.InheritedVariable inParent = facts.variables().get(known.name());
    if (inParent != null && inParent.type() == Type.FLOAT && value instanceof Long whole) {
      value = whole.doubleValue();
    }
    boolean isLoose =
        known.kind() == ValueKind.NUMBER && (inParent == null || inParent.type() == Type.ANY);
    if (known.kind() == ValueKind.ANYTHING
        || Type.of(value) == Type.of(known.defaultValue())
        || (isLoose && value instanceof Number)) {
      return value;
    }
    if (!node.isNull()) {
      String message = "'%s' should be %s, so it takes its default, %s";
      file.diagnostics()
          .warning(
              node.span(),
              message.formatted(
                  known.key(), known.kind().description, known.literal(known.defaultValue())));
    }
    return known.defaultValue();
  }

  private @Nullable StateVariable inherited(String key) {
    boolean isCore = facts.coreNames().contains(key) && facts.variables().containsKey(key);
    WorldFacts.InheritedVariable inParent = facts.variables().get(isCore ? key : names.usual(key));
    if (inParent == null) {
      return null;
    }
    Object value = inParent.value();
    ValueKind kind = ValueKind.of(value);
    if (inParent.type() == Type.NUM && (value.equals(0L) || value.equals(1L))) {
      kind = ValueKind.FLAG;
    } else if (inParent.type() == Type.OBJ
        || (inParent.type() == Type.ANY && kind != ValueKind.NUMBER)) {
      kind = ValueKind.ANYTHING;
    }
    return new StateVariable(key, isCore ? key : names.claim(key), kind, value, value, true);
  }

  /** Declares a variable, or gives one its default, as "ensure x exists (default 1)" does. */
  void ensure(String key, Scalar value) {
    StateVariable known = find(key);
    define(new Entry(new Scalar(value.span(), key, true), value), true);
    if (known != null && file.defines(key)) {
      variables.put(key, get(key).startingAt(known.initial()));
    }
  }

  /** The variable. An inherited one or a plain field of that name joins the state on the way. */
  @Nullable StateVariable find(String key) {
    if (!variables.containsKey(key)) {
      StateVariable inherited = inherited(key);
      if (inherited != null) {
        variables.put(key, inherited);
      }
      if (mayBeState(key)) {
        defineFromField(key);
      }
    }
    return variables.get(key);
  }

  /** Whether {@link #find} would give a flag. Unlike that, this adds nothing to the state. */
  boolean hasFlag(String key) {
    StateVariable known = variables.get(key);
    if (known != null) {
      return known.kind() == ValueKind.FLAG;
    }
    return (WorldFacts.CORE_FLAGS.contains(key) && facts.variables().containsKey(key))
        || (mayBeState(key) && file.get(key) instanceof Scalar s && s.isFlag());
  }

  StateVariable get(String key) {
    StateVariable variable = find(key);
    if (variable == null) {
      String closest = Suggestions.closest(key, variables.keySet(), meter);
      String hint = closest == null ? "" : " (did you mean '" + closest + "'?)";
      throw new NotUnderstood("nothing defines '" + key.replace('_', ' ') + "'" + hint);
    }
    return variable;
  }

  /** Whether the key is in the state already, or is any field of the file. */
  boolean isOwn(String key) {
    return isDeclared(key) || file.defines(key);
  }

  boolean isDeclared(String key) {
    return variables.containsKey(key);
  }

  /** The default, for a phrase whose meaning depends on it. */
  Expression defaultOf(StateVariable variable) {
    defaultsInUse.add(variable.key());
    return new Expression(variable.literal(variable.defaultValue()), variable.kind());
  }

  /** Whether a phrase such as "fuel is full" took the initial value for want of a default. */
  boolean usesInitialAsDefault(StateVariable variable) {
    return !variable.hasDefault() && defaultsInUse.contains(variable.key());
  }

  Collection<StateVariable> all() {
    return variables.values();
  }

  /** The COOL that declares it. A number is {@code any}, as a phrase may take 0.5 from a 3. */
  String declaration(StateVariable variable) {
    String assignment = variable.name() + " = " + variable.literal(variable.initial()) + ";";
    if (facts.variables().containsKey(variable.name())) {
      return assignment;
    }
    boolean isLoose = variable.kind() == ValueKind.NUMBER || variable.kind() == ValueKind.ANYTHING;
    return "public " + (isLoose ? Type.ANY : Type.of(variable.initial())).word() + " " + assignment;
  }
}
