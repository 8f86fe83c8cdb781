package permafrost.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Member;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.lang.Suggestions;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Type;
import permafrost.value.Values;
import permafrost.vm.Vm;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.Slot;
import permafrost.world.Variable;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The parts that one declaration gives, each with the place where it was written. What is wrong in
 * the text alone is reported as it is read; what depends on the object is checked once it is there.
 */
public final class Draft {
  /** Bounds on the search for misspelt variables, which costs no ticks. */
  private static final int MAX_VARIABLES_DOUBTED = 10;

  private static final int MAX_NAMES_COMPARED = 200;

  private final World world;
  private final Scope scope;
  private final Diagnostics diagnostics;
  private final WorldObject defaultAuthor;
  private final Definition existing;

  private final List<Part> parts = new ArrayList<>();
  private final IdentityHashMap<Part, Span> spans = new IdentityHashMap<>();
  private final IdentityHashMap<Part, Member.Routine> trees = new IdentityHashMap<>();
  private final Map<String, Span> seen = new HashMap<>();
  private final Set<String> takingNothing = new HashSet<>();
  private List<ObjId> parents;
  private int newVariables;

  /**
   * @param existing what the text adds to, whose parents and variables fill in what it leaves out
   */
  public Draft(
      World world, Scope scope, Diagnostics diagnostics, WorldObject author, Definition existing) {
    this.world = world;
    this.scope = scope;
    this.diagnostics = diagnostics;
    this.defaultAuthor = author;
    this.existing = existing;
    this.parents = existing.parents();
  }

  /** Reads all but the {@code with} clauses. The parents should be installed already. */
  public Draft read(ObjectDeclaration declaration) {
    addComment(false, declaration.comment(), declaration.name().span());
    addComment(true, declaration.closingComment(), declaration.name().span());
    List<Expr> names = declaration.parents();
    if (names != null && !names.isEmpty()) {
      readParents(names);
    }
    for (Member member : declaration.members()) {
      if (member instanceof Member.Variable variable) {
        readVariable(variable);
      } else if (member instanceof Member.Verb verb) {
        readVerb(verb);
      } else if (member instanceof Member.Routine routine) {
        addRoutine(routine, sourceOf(routine.span()));
      }
    }
    return this;
  }

  public List<Part> parts() {
    return parts;
  }

  /** Adds a part, unless the text has given it already. */
  public void add(Part part, Span span) {
    Span first = part instanceof Part.Binding ? null : seen.putIfAbsent(part.key(), span);
    if (first == null) {
      parts.add(part);
      spans.put(part, span);
    } else {
      String hint = "the first is on line " + diagnostics.source().line(first.start());
      diagnostics.error(span, "this object already has its " + part.key(), hint);
    }
  }

  /** Whether this very part came from the text. */
  public boolean gave(Part part) {
    return spans.containsKey(part);
  }

  public Span span(Part part) {
    return Objects.requireNonNull(spans.get(part));
  }

  private void addComment(boolean isClosing, String text, Span span) {
    if (!text.isEmpty()) {
      add(new Part.Comment(isClosing, text.stripTrailing()), span);
    }
  }

  private void readParents(List<Expr> names) {
    Set<ObjId> distinct = new LinkedHashSet<>();
    for (Expr name : names) {
      ObjId parent = scope.object(name, diagnostics);
      if (parent != null) {
        distinct.add(parent);
      }
    }
    parents = List.copyOf(distinct);
    Span all = new Span(names.get(0).span().start(), names.get(names.size() - 1).span().end());
    add(new Part.Parents(parents), all);
  }

  private void readVariable(Member.Variable written) {
    String name = written.name().text();
    Expr constant = written.value();
    Object given = constant == null ? null : scope.constant(constant, diagnostics);
    Part.Field old = (Part.Field) existing.get(Part.Field.keyOf(name));

    Type type = written.type();
    boolean isPublic = written.isPublic();
    String comment = written.comment().stripTrailing();
    if (type == null && old != null) {
      type = old.variable().type();
      isPublic |= old.variable().isPublic();
      comment = comment.isEmpty() ? old.comment() : comment;
    } else if (type == null) {
      Slot slot = inherited(world, existingOf(parents), written.name().key());
      type = slot != null ? slot.variable().type() : given != null ? Type.of(given) : Type.ANY;
      if (slot == null && ++newVariables <= MAX_VARIABLES_DOUBTED) {
        warnIfMisspelt(written);
      }
    }

    Object value = given == null ? null : Variable.convert(type, given);
    if (value == null && given != null && constant != null) {
      String holds = "'" + name + "' is of type " + type.word();
      diagnostics.error(constant.span(), holds + " and cannot hold " + Values.describe(given));
    }
    if (value == null) {
      value = old != null && old.variable().type() == type ? old.value() : type.initialValue();
    }
    add(new Part.Field(new Variable(name, type, isPublic), value, comment), written.name().span());
  }

  /** With no type in front, a slip in the name of an inherited variable would make a new one. */
  private void warnIfMisspelt(Member.Variable written) {
    List<String> known =
        world.kind(existingOf(parents), Members.NONE).ancestors().stream()
            .flatMap(ancestor -> ancestor.shape().variables().stream())
            .limit(MAX_NAMES_COMPARED)
            .map(Variable::name)
            .toList();
    String name = written.name().text();
    String hint = Suggestions.hint(name, known);
    if (hint != null) {
      diagnostics.warning(written.name().span(), "'" + name + "' is a new variable", hint);
    }
  }

  private List<WorldObject> existingOf(List<ObjId> objects) {
    return objects.stream().map(world::find).filter(Objects::nonNull).toList();
  }

  /** The variable of this name that an object with these parents inherits. */
  static @Nullable Slot inherited(World world, List<WorldObject> parents, String key) {
    return world.kind(parents, Members.NONE).emptyShape().find(key);
  }

  private void readVerb(Member.Verb written) {
    WorldObject author = author(written.author());
    Verb verb = new Verb(written.names(), written.prepositions(), written.method().text(), author);
    add(new Part.Binding(verb, written.comment().stripTrailing()), written.span());
  }

  void addRoutine(Member.Routine tree, String source) {
    Routine.Form form = tree.isState() ? Routine.Form.STATE : Routine.Form.METHOD;
    WorldObject author = author(tree.author());
    Part code = new Part.Code(form, tree.name().text(), tree.modifiers(), source, author);
    trees.put(code, tree);
    if (tree.parameters() != null && tree.parameters().isEmpty()) {
      takingNothing.add(tree.name().key());
    }
    add(code, tree.name().span());
  }

  /** The text of a routine, with the indentation of its first line. */
  private String sourceOf(Span span) {
    SourceText source = diagnostics.source();
    String text = source.text();
    int start = span.start();
    while (start > 0 && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
      start--;
    }
    boolean startsLine = start == 0 || text.charAt(start - 1) == '\n';
    return text.substring(startsLine ? start : span.start(), span.end()).stripTrailing();
  }

  private WorldObject author(@Nullable Expr clause) {
    if (clause == null) {
      return defaultAuthor;
    }
    ObjId author = scope.object(clause, diagnostics);
    return author == null ? world.nobody() : world.reference(author.id());
  }

  /** Reports what is wrong with one of these parts now that it is on its object. */
  public void check(Vm vm, WorldObject object, Part part) {
    Member.Routine tree = trees.get(part);
    if (tree != null) {
      CoolCompiler.check(vm, object, tree, diagnostics, CoolCompiler.Origin.ENTERED);
    } else if (part instanceof Part.Field field) {
      checkType(object, field);
    } else if (part instanceof Part.Binding binding) {
      checkMethodOf(object, binding);
    }
  }

  /** Only a warning, since the method may be still to write, or be left to the children. */
  private void checkMethodOf(WorldObject object, Part.Binding binding) {
    String method = binding.verb().method();
    String key = Strings.fold(method);
    if (takingNothing.contains(key)) {
      String message = "'" + method + "' takes no arguments, but a verb passes it the typed words";
      diagnostics.warning(span(binding), message, "remove the () after its name");
    }
    // After an error, the method may only have been too broken to read.
    if (!diagnostics.hasErrors() && object.kind().method(key) == null) {
      diagnostics.warning(
          span(binding), "there is no method '" + method + "' for this verb to call");
    }
  }

  private void checkType(WorldObject object, Part.Field field) {
    Variable variable = field.variable();
    Slot slot = inherited(world, object.parents(), variable.key());
    if (slot != null && slot.variable().type() != variable.type()) {
      String inherited = slot.variable().type().word();
      diagnostics.error(
          span(field),
          "'" + variable.name() + "' is inherited with the type " + inherited,
          "keep that type, or choose another name");
    }
  }

  /** Makes tracebacks count the lines of the object's routines as this text does. */
  void keepLineNumbers(WorldObject object) {
    trees.forEach(
        (part, tree) -> {
          Routine routine = ((Part.Code) part).on(object);
          if (routine != null) {
            routine.startAtLine(diagnostics.source().line(tree.span().start()));
          }
        });
  }
}
