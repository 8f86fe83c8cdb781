package permafrost.sims;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.sims.PhraseParser.ReferenceContext;

/**
 * One guard, effect or method while its phrases are translated: what names mean there, which of
 * them the phrases have used, and the statements that they have become.
 */
final class PhraseScope {
  /** Ways to name the object itself in a dotted path. */
  private static final Set<String> SELF = Set.of("state", "world", "object", "this", "self");

  final TranslationDraft draft;
  final StateVariables state;

  /** The COOL names of the parameters, by their keys. */
  final Map<String, String> parameters = new LinkedHashMap<>();

  /** What the object can be called here, besides its usual nouns. */
  final Set<String> extraNouns = new HashSet<>();

  final List<String> statements = new ArrayList<>();
  final List<Explanation> explanations = new ArrayList<>();

  /** The keys of the variables that were named, in order. */
  final List<String> used = new ArrayList<>();

  final Set<String> assigned = new HashSet<>();
  final Set<String> called = new LinkedHashSet<>();
  private boolean needsActor;

  /** Whether the code prints something. */
  boolean speaks;

  /** Whether a phrase was worded for a player to read, as "The lamp is now lit" is. */
  boolean readsAsProse;

  boolean isSimulation;

  /** Whether the code changes something other than the object. */
  boolean reachesGame;

  PhraseScope(TranslationDraft draft) {
    this.draft = draft;
    state = draft.state;
  }

  /** A parameter's name may hide a variable, but not another parameter. */
  void addParameter(String key) {
    String name = draft.names.usual(key);
    parameters.putIfAbsent(
        key, parameters.containsValue(name) ? name + "_" + parameters.size() : name);
  }

  /** Whether the noun is this object: "lamp" and "oil lamp" both are the Old Oil Lamp. */
  boolean isSelf(String noun) {
    return SELF.contains(noun)
        || extraNouns.contains(noun)
        || draft.nouns.contains(noun)
        || draft.nouns.containsAll(Words.of(noun));
  }

  /** Whether the reference is to the object as a whole, and not to a variable of that name. */
  boolean isSelf(ReferenceContext reference) {
    List<String> path = path(reference);
    return path.isEmpty()
        || (path.size() == 1 && !state.isDeclared(path.get(0)) && isSelf(path.get(0)));
  }

  /** The keys of a dotted reference, without those at its front that only mean this object. */
  List<String> path(ReferenceContext reference) {
    List<String> path = new ArrayList<>();
    for (PhraseParser.PartContext part : reference.part()) {
      if (part.noun() != null) {
        path.add(Phrases.key(part.noun()));
      }
    }
    while (path.size() > 1 && !Operands.isLength(path) && isOwner(path.get(0), path.get(1))) {
      path.remove(0);
    }
    return path;
  }

  /** The one key of a reference's path, or null if it has none or several. */
  @Nullable String soleKey(ReferenceContext reference) {
    List<String> path = path(reference);
    return path.size() == 1 ? path.get(0) : null;
  }

  /** On a lamp seller, "lamp.oil" is some lamp's oil unless the seller has oil of its own. */
  private boolean isOwner(String noun, String variable) {
    return isSelf(noun)
        && (SELF.contains(noun)
            || state.isOwn(variable)
            || !draft.facts.neighbours().test(noun, variable));
  }

  /** The variable of this object that a reference names. */
  StateVariable variable(ReferenceContext reference) {
    String key = soleKey(reference);
    if (key == null) {
      throw new NotUnderstood("'" + Phrases.written(reference) + "' is not this object's state");
    }
    return variable(key);
  }

  StateVariable variable(String key) {
    StateVariable variable = state.get(withoutOwner(key));
    used.add(variable.key());
    return variable;
  }

  boolean hasVariable(String key) {
    return state.find(withoutOwner(key)) != null;
  }

  boolean hasParameterOrVariable(String key) {
    return parameters.containsKey(key) || hasVariable(key);
  }

  /** Drops a first word that only names this object: on a lamp, "lamp fuel" is "fuel". */
  private String withoutOwner(String key) {
    int gap = key.indexOf('_');
    boolean isOwned =
        gap > 0
            && state.find(key) == null
            && isSelf(key.substring(0, gap))
            && state.isDeclared(key.substring(gap + 1));
    return isOwned ? key.substring(gap + 1) : key;
  }

  /** The value at which a number is full: a variable such as max_fuel, or else its default. */
  Expression full(StateVariable variable) {
    String key = variable.key();
    for (String limit : List.of("max_" + key, key + "_max", key + "_capacity")) {
      StateVariable maximum = state.find(limit);
      if (maximum != null && maximum.kind() == ValueKind.NUMBER) {
        return variable(limit).expression();
      }
    }
    return state.defaultOf(variable);
  }

  /** The COOL for whoever "the player" is. */
  String actor() {
    needsActor = true;
    return "actor";
  }

  /** Whether a word of this object's name is the name of another: the gate, to a gate lever. */
  boolean meansAnother(String noun) {
    return draft.file.titles().stream().noneMatch(title -> ObjectFile.endings(title).contains(noun))
        && !draft.facts.referents().find(noun, Set.of(Referent.Kind.THING)).isEmpty();
  }

  /**
   * The heading of the method. A wizard's code has only its caller's rights unless it is
   * privileged. It reaches the game through methods of {@code this}, and so with no more rights
   * than the object's owner has.
   */
  String heading(String method) {
    return (reachesGame ? "protected privileged method " : "protected method ") + method;
  }

  /** The statements, after one that finds "the player" if they speak of her. */
  List<String> body() {
    List<String> body = new ArrayList<>(statements);
    if (needsActor) {
      body.add(0, "var actor = this.actor();");
    }
    return body;
  }
}
