package permafrost.vm.compiler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import permafrost.lang.ForeignSyntax;
import permafrost.lang.Identifier;
import permafrost.value.Type;
import permafrost.vm.compiler.Term.Local;
import permafrost.world.Slot;
import permafrost.world.WorldObject;

/**
 * What the names in one routine mean: a special word such as {@code this}, else a local, else a
 * variable of the object, else a word such as {@code dobj} or {@code true}, which a variable can
 * thus hide. A local lives from its declaration to the end of the routine.
 */
final class NameResolver {
  private static final List<String> SPECIAL_WORDS = List.of("this", "caller", "player", "args");
  private static final Map<String, Op> COMMAND_WORDS =
      Map.of("argstr", Op.ARGSTR, "dobj", Op.DOBJ, "prep", Op.PREP, "iobj", Op.IOBJ);

  @SuppressWarnings("EnumOrdinal") // A type's ordinal is its code in COOL.
  private static final Map<String, Long> CONSTANT_WORDS =
      Map.of(
          "true",
          1L,
          "false",
          0L,
          "float",
          (long) Type.FLOAT.ordinal(),
          "any",
          (long) Type.ANY.ordinal());

  private final WorldObject definer;
  private final SemanticErrors errors;
  private final NameListener listener;
  private final Map<String, Identifier> declarations = new HashMap<>();
  private final Map<String, Local> locals = new LinkedHashMap<>();
  private final Map<String, Term> sites = new HashMap<>();
  private final List<Type> variableTypes = new ArrayList<>();
  private final List<String> variables = new ArrayList<>();

  /** The names that each open block has declared. */
  private final Deque<Set<String>> blocks = new ArrayDeque<>();

  NameResolver(WorldObject definer, SemanticErrors errors, NameListener listener) {
    this.listener = listener;
    this.definer = definer;
    this.errors = errors;
    blocks.push(new HashSet<>());
  }

  WorldObject definer() {
    return definer;
  }

  NameListener listener() {
    return listener;
  }

  /** The words that have a value though nothing declares them. */
  static List<String> providedWords() {
    List<String> words = new ArrayList<>(SPECIAL_WORDS);
    words.addAll(new TreeSet<>(COMMAND_WORDS.keySet()));
    words.addAll(new TreeSet<>(CONSTANT_WORDS.keySet()));
    return words;
  }

  /** The locals by key, in order of declaration. */
  Map<String, Local> locals() {
    return locals;
  }

  /**
   * The names of the variables of {@code this} that the routine uses, in the order of their
   * indexes.
   */
  List<String> variables() {
    return variables;
  }

  /** The types that the definer gives those variables. A descendant may declare others. */
  List<Type> variableTypes() {
    return variableTypes;
  }

  void inBlock(Runnable body) {
    blocks.push(new HashSet<>());
    body.run();
    blocks.pop();
  }

  /** Declares a local. Blocks that do not enclose each other may declare the same one. */
  Local declare(Identifier name) {
    if (blocks.stream().anyMatch(block -> block.contains(name.key()))) {
      errors.error(name.span(), "'" + name.text() + "' is declared twice", "choose another name");
    }
    blocks.element().add(name.key());
    return local(name);
  }

  /** The local that a {@code for} or {@code catch} sets, which it declares if need be. */
  Local bind(Identifier name) {
    if (!locals.containsKey(name.key()) && isObjectVariable(name)) {
      errors.errorIfNew(
          name.span(),
          "'" + name.text() + "' is a variable of the object, and only a local can stand here",
          "choose another name");
    }
    return local(name);
  }

  private Local local(Identifier name) {
    if (SPECIAL_WORDS.contains(name.key())) {
      errors.error(name.span(), "'" + name.text() + "' cannot name a local", "choose another name");
    }
    declarations.putIfAbsent(name.key(), name);
    announce(name);
    return locals.computeIfAbsent(name.key(), key -> new Local(-1));
  }

  /** Tells the listener of a name that is no provided word. */
  void announce(Identifier name) {
    Identifier declaration = declarations.get(name.key());
    if (declaration != null) {
      listener.local(name, declaration);
    } else {
      listener.variable(name);
    }
  }

  Term read(Identifier name) {
    String key = name.key();
    if (SPECIAL_WORDS.contains(key)) {
      return switch (key) {
        case "this" -> Term.Implicit.SELF;
        case "caller" -> Term.Implicit.CALLER;
        case "player" -> Term.apply(Op.PLAYER);
        default -> Term.apply(Op.ARGUMENT_LIST, Term.Implicit.ARGUMENTS);
      };
    }
    Local local = locals.get(key);
    if (local != null) {
      announce(name);
      return local;
    }
    if (!isObjectVariable(name)) {
      Op part = COMMAND_WORDS.get(key);
      if (part != null) {
        return Term.apply(part);
      }
      Long constant = CONSTANT_WORDS.get(key);
      if (constant != null) {
        return Term.constant(constant);
      }
      reportUnknown(name);
    }
    announce(name);
    return Term.apply(Op.READ, site(name), Term.Implicit.SELF);
  }

  /** What an assignment to this name sets. */
  Target target(Identifier name) {
    String key = name.key();
    Local local = locals.get(key);
    boolean isProvided = COMMAND_WORDS.containsKey(key) || CONSTANT_WORDS.containsKey(key);
    if (SPECIAL_WORDS.contains(key)) {
      errors.error(name.span(), "'" + name.text() + "' cannot be assigned", "copy it to a local");
    } else if (local == null && !isObjectVariable(name)) {
      if (isProvided) {
        errors.errorIfNew(
            name.span(), "'" + name.text() + "' cannot be assigned", "copy it to a local");
      } else {
        reportUnknown(name);
      }
    }
    announce(name);
    return local != null ? new Target.OfLocal(local) : new Target.OfThis(site(name));
  }

  /** Reports {@code state = name;}, which is how other languages enter a state, as one mistake. */
  void checkForAssignedState(Identifier name, Identifier value) {
    if (name.key().equals("state") && !isDeclared(name) && !isDeclared(value)) {
      String verb = value.key().equals("null") ? "leave" : "enter";
      String hint = "to " + verb + " a state, write 'state " + value.text() + ";'";
      errors.unknown(name, "variable", List::of, hint);
      errors.explained(value, "variable");
    }
  }

  /** The index by which this routine reads and writes a variable of {@code this}. */
  private Term site(Identifier name) {
    if (!sites.containsKey(name.key())) {
      sites.put(name.key(), Term.constant((long) variables.size()));
      variables.add(name.text());
      Slot slot = definer.shape().find(name.key());
      variableTypes.add(slot == null ? Type.ANY : slot.variable().type());
    }
    return sites.get(name.key());
  }

  private boolean isDeclared(Identifier name) {
    return locals.containsKey(name.key()) || isObjectVariable(name);
  }

  private boolean isObjectVariable(Identifier name) {
    return definer.shape().find(name.key()) != null;
  }

  private void reportUnknown(Identifier name) {
    String habit = ForeignSyntax.variable(name.key());
    if (definer.kind().state(name.key()) != null) {
      errors.unknown(name, "variable", List::of, "to enter it, write 'state " + name.text() + ";'");
    } else if (habit != null && definer.kind().method(name.key()) == null) {
      errors.unknown(name, "variable", List::of, habit);
    } else {
      errors.unknown(name, "variable", this::knownNames, hintFor(name));
    }
  }

  private String hintFor(Identifier name) {
    return definer.kind().method(name.key()) != null
        ? "to call the method, write 'this." + name.text() + "()'"
        : "declare it with 'var " + name.text() + ";'";
  }

  private List<String> knownNames() {
    List<String> names = new ArrayList<>(locals.keySet());
    definer.shape().variables().forEach(variable -> names.add(variable.name()));
    for (WorldObject ancestor : definer.kind().ancestors()) {
      ancestor.shape().variables().forEach(variable -> names.add(variable.name()));
    }
    names.addAll(SPECIAL_WORDS);
    names.addAll(new TreeSet<>(COMMAND_WORDS.keySet()));
    return names;
  }
}
