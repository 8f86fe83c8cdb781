package permafrost.source;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.Members;
import permafrost.world.ObjectState;
import permafrost.world.Routine;
import permafrost.world.Variable;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * One object as a map of {@linkplain Part parts}, in the order in which source lists them. Text and
 * live objects both take this form, so loading, printing, merging and history all work on it.
 */
public final class Definition {
  public static final Definition EMPTY = new Definition(List.of());

  private final Map<String, Part> parts = new LinkedHashMap<>();

  /** Only verbs may share a key; each repeat gets a number after it. */
  public Definition(Collection<? extends Part> given) {
    List<Part> sorted = new ArrayList<>(given);
    sorted.sort(Comparator.comparingInt(Definition::rank));
    Map<String, Integer> repeats = new HashMap<>();
    for (Part part : sorted) {
      String key = part.key();
      while (parts.putIfAbsent(key, part) != null) {
        key = part.key() + " (" + (repeats.merge(part.key(), 1, Integer::sum) + 1) + ")";
      }
    }
  }

  private static int rank(Part part) {
    if (part instanceof Part.Comment comment) {
      return comment.isClosing() ? 7 : 0;
    } else if (part instanceof Part.Parents) {
      return 1;
    } else if (part instanceof Part.Fact) {
      return 2;
    } else if (part instanceof Part.Field) {
      return 3;
    } else if (part instanceof Part.Code code) {
      return code.form() == Routine.Form.METHOD ? 5 : 6;
    }
    return 4;
  }

  /** An object with the facts that some clauses give. */
  public static Definition of(WorldObject object, List<Clause> clauses) {
    List<Part> facts = new ArrayList<>();
    for (Clause clause : clauses) {
      Object value = clause.read(object);
      if (value != null) {
        facts.add(new Part.Fact(clause.name(), value));
      }
    }
    return of(object.state()).with(facts);
  }

  /** An object's parents, variables, members and comments. Any thread may ask of a past state. */
  public static Definition of(ObjectState state) {
    List<Part> parts = new ArrayList<>(of(state.members()).parts());
    if (!state.parents().isEmpty()) {
      parts.add(new Part.Parents(List.copyOf(state.parents())));
    }
    for (int i = 0; i < state.shape().size(); i++) {
      Variable variable = state.shape().variable(i);
      String comment = state.members().notes().getOrDefault(Part.Field.keyOf(variable.name()), "");
      parts.add(new Part.Field(variable, state.value(i), comment));
    }
    return new Definition(parts);
  }

  /** Only the verbs, methods, states and the object's own comments. */
  public static Definition of(Members members) {
    if (members.count() == 0) {
      return EMPTY;
    }
    List<Part> parts = new ArrayList<>();
    for (boolean isClosing : List.of(false, true)) {
      String text = members.notes().get(new Part.Comment(isClosing, "").key());
      if (text != null) {
        parts.add(new Part.Comment(isClosing, text));
      }
    }
    new Definition(members.verbs().stream().map(verb -> new Part.Binding(verb, "")).toList())
        .parts.forEach(
            (key, bare) -> {
              Verb verb = ((Part.Binding) bare).verb();
              parts.add(new Part.Binding(verb, members.notes().getOrDefault(key, "")));
            });
    members.methods().values().forEach(method -> parts.add(Part.Code.of(method)));
    members.states().values().forEach(state -> parts.add(Part.Code.of(state)));
    return new Definition(parts);
  }

  /** What it costs to take these members as a definition, and to go over that. */
  public static long ticksFor(Members members) {
    long characters = 0;
    for (Verb verb : members.verbs()) {
      characters += verb.names().length() + verb.prepositions().length();
    }
    for (Map<String, Routine> routines : List.of(members.methods(), members.states())) {
      characters += routines.keySet().stream().mapToLong(String::length).sum();
    }
    return (long) Ticks.DEFINITION_PART * (1 + members.count()) + characters;
  }

  /** The same for a whole object. */
  public static long ticksFor(ObjectState state) {
    return ticksFor(state.members())
        + state.shape().variables().stream()
            .mapToLong(variable -> Ticks.DEFINITION_PART + variable.name().length())
            .sum();
  }

  public Map<String, Part> byKey() {
    return Collections.unmodifiableMap(parts);
  }

  public Collection<Part> parts() {
    return Collections.unmodifiableCollection(parts.values());
  }

  public <T extends Part> List<T> parts(Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (Part part : parts.values()) {
      if (kind.isInstance(part)) {
        found.add(kind.cast(part));
      }
    }
    return found;
  }

  public @Nullable Part get(String key) {
    return parts.get(key);
  }

  public List<ObjId> parents() {
    return parts.get(Part.Parents.KEY) instanceof Part.Parents given ? given.objects() : List.of();
  }

  /** This with some parts, each in place of the one with its key, or else after its kind. */
  public Definition with(Collection<? extends Part> more) {
    if (more.isEmpty()) {
      return this;
    }
    Map<String, Part> all = new LinkedHashMap<>(parts);
    all.putAll(new Definition(more).parts);
    return new Definition(all.values());
  }

  /** This with the part of one key replaced or, with null, removed. */
  public Definition with(String key, @Nullable Part part) {
    Map<String, Part> all = new LinkedHashMap<>(parts);
    all.compute(key, (same, old) -> part);
    return new Definition(all.values());
  }

  /** This with each part replaced by what a function gives for its key and itself. */
  public Definition replacing(BiFunction<String, Part, Part> replacement) {
    List<Part> all = new ArrayList<>(parts.size());
    parts.forEach((key, part) -> all.add(replacement.apply(key, part)));
    return all.equals(List.copyOf(parts.values())) ? this : new Definition(all);
  }

  Definition filtered(Predicate<Part> isKept) {
    return new Definition(parts.values().stream().filter(isKept).toList());
  }

  /** This with the variables of a live object too, each with the value that it has there. */
  Definition withVariablesOf(Definition live) {
    Definition updated =
        replacing(
            (key, part) ->
                part instanceof Part.Field field ? field.withValueOf(live.get(key)) : part);
    return new Definition(live.parts(Part.Field.class)).with(updated.parts());
  }

  /** This with each verb that {@code earlier} lacks where {@code add_verb} would have put it. */
  public Definition placingVerbsNewTo(Definition earlier) {
    if (parts(Part.Binding.class).isEmpty()) {
      return this;
    }
    Members.Builder placed = Members.NONE.toBuilder();
    IdentityHashMap<Verb, Part> bindings = new IdentityHashMap<>();
    List<Part> all = new ArrayList<>();
    parts.forEach(
        (key, part) -> {
          if (part instanceof Part.Binding binding) {
            bindings.put(binding.verb(), binding);
            if (earlier.parts.containsKey(key)) {
              placed.verbs().add(binding.verb());
            } else {
              placed.addVerb(binding.verb());
            }
          } else {
            all.add(part);
          }
        });
    placed.verbs().forEach(verb -> all.add(bindings.get(verb)));
    return new Definition(all);
  }

  /**
   * Makes an object what this says, but for its facts, and writes only what differs. A routine that
   * has not changed stays the one that is compiled.
   */
  public void install(World world, WorldObject object, WorldObject editor) {
    install(world, object, editor, of(object.state()));
  }

  /** The same, given the object's present definition. */
  void install(World world, WorldObject object, WorldObject editor, Definition live) {
    if (!parents().equals(live.parents())) {
      // A parent of an exported object may be in a file that is read later.
      world.setParents(object, parents().stream().map(id -> world.reference(id.id())).toList());
    }
    if (!hasMembersOf(live)) {
      world.setMembers(object, members(world, object), editor);
    }
    List<Part.Field> fields = parts(Part.Field.class);
    if (!fields.equals(live.parts(Part.Field.class))) {
      world
          .variables()
          .replaceAll(
              object,
              fields.stream().map(Part.Field::variable).toList(),
              fields.stream().map(Part.Field::value).toList());
    }
  }

  /** Whether both have the same verbs, code and comments. */
  private boolean hasMembersOf(Definition other) {
    return notes().equals(other.notes())
        && parts(Part.Binding.class).equals(other.parts(Part.Binding.class))
        && parts(Part.Code.class).equals(other.parts(Part.Code.class));
  }

  private Map<String, String> notes() {
    Map<String, String> notes = new LinkedHashMap<>();
    parts.forEach(
        (key, part) -> {
          if (part instanceof Part.Comment comment) {
            notes.put(key, comment.text());
          } else if (part instanceof Part.Field field && !field.comment().isEmpty()) {
            notes.put(key, field.comment());
          } else if (part instanceof Part.Binding binding && !binding.comment().isEmpty()) {
            notes.put(key, binding.comment());
          }
        });
    return notes;
  }

  private Members members(World world, WorldObject object) {
    Members.Builder members = Members.NONE.toBuilder();
    members.notes().putAll(notes());
    parts(Part.Binding.class).forEach(binding -> members.verbs().add(binding.verb()));
    for (Part.Code code : parts(Part.Code.class)) {
      Routine routine = code.on(object);
      if (routine == null || !code.equals(Part.Code.of(routine))) {
        WorldObject author = world.reference(code.author().id());
        routine =
            new Routine(code.form(), code.name(), code.modifiers(), code.source(), object, author);
      }
      members.put(routine);
    }
    return members.build();
  }
}
