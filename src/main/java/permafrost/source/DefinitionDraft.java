package permafrost.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Mentions;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Member;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.lang.Suggestions;
import permafrost.value.CoolList;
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
public final class DefinitionDraft {
  /** Bounds on the search for misspelt variables, which costs no ticks. */
  private static final int MAX_SPELLING_CHECKS = 10;

  private static final int MAX_NAMES_COMPARED = 200;

  private final Installer installer;
  private final World world;
  private final NameResolver names;
  private final Diagnostics diagnostics;
  private final WorldObject defaultAuthor;
  private final Definition existing;
  private final List<Part> parts = new ArrayList<>();
  private final IdentityHashMap<Part, Span> spans = new IdentityHashMap<>();
  private final Map<String, Span> seen = new HashMap<>();
  private final Map<String, Member.Routine> trees = new HashMap<>();
  private List<ObjId> parents;
  private CoolList contents = CoolList.EMPTY;
  private Definition definition = Definition.EMPTY;
  private int newVariables;

  /** After an error in reading, a method or a parent that seems missing may only be broken. */
  private boolean isReadWhole;

  /**
   * @param existing what the text adds to, whose parents and variables fill in what it leaves out
   */
  public DefinitionDraft(
      Installer installer, Diagnostics diagnostics, WorldObject author, Definition existing) {
    this.installer = installer;
    this.world = installer.world;
    this.names = installer.names();
    this.diagnostics = diagnostics;
    this.defaultAuthor = author;
    this.existing = existing;
    this.parents = existing.parents();
  }

  void readParents(List<Expr> written) {
    if (!written.isEmpty()) {
      Span all =
          new Span(written.get(0).span().start(), written.get(written.size() - 1).span().end());
      Stream<ObjId> found = written.stream().map(name -> names.object(name, diagnostics));
      setParents(found.filter(Objects::nonNull).distinct().toList(), all);
    }
  }

  /** Gives the parents, which the types of the variables depend on. */
  public void setParents(List<ObjId> objects, Span span) {
    parents = objects;
    if (!objects.isEmpty()) {
      add(new Part.Parents(objects), span);
    }
  }

  /** Reads all but the parents. */
  public void read(ObjectDeclaration declaration) {
    addComment(false, declaration.comment(), declaration.name().span());
    addComment(true, declaration.closingComment(), declaration.name().span());
    declaration.clauses().forEach(clause -> readClause(declaration, clause));
    for (Member member : declaration.members()) {
      if (member instanceof Member.Variable variable) {
        readVariable(variable);
      } else if (member instanceof Member.Verb verb) {
        readVerb(verb);
      } else if (member instanceof Member.Routine routine) {
        readRoutine(routine);
      }
    }
    definition = new Definition(parts);
    isReadWhole = !diagnostics.hasErrors();
  }

  /** Puts each verb where {@code add_verb} would have put it. */
  public DefinitionDraft placingVerbs() {
    definition = definition.placingVerbsNewTo(Definition.EMPTY);
    return this;
  }

  public Definition definition() {
    return definition;
  }

  /** The order that the text gives for the object's contents. */
  CoolList contents() {
    return contents;
  }

  /** Where a part stands in a source's own text, or else where that declares the object. */
  Span span(ObjectSource source, @Nullable Part part) {
    boolean isOwnText = source.diagnostics().equals(diagnostics);
    return isOwnText ? spans.getOrDefault(part, source.header()) : source.header();
  }

  private Span span(Part part) {
    return Objects.requireNonNull(spans.get(part));
  }

  /** Adds a part, unless the text has given it already. */
  private void add(Part part, Span span) {
    Span first = part instanceof Part.Binding ? null : seen.putIfAbsent(part.key(), span);
    if (first == null) {
      parts.add(part);
      spans.put(part, span);
    } else {
      String hint = "the first is on line " + diagnostics.source().line(first.start());
      diagnostics.error(span, "this object already has its " + part.key(), hint);
    }
  }

  private void addComment(boolean isClosing, String text, Span span) {
    if (!text.isEmpty()) {
      add(new Part.Comment(isClosing, text.stripTrailing()), span);
    }
  }

  private void readClause(ObjectDeclaration declaration, ObjectDeclaration.Clause clause) {
    String key = clause.name().key();
    Expr value = clause.value();
    if (!installer.mode().isImport()) {
      diagnostics.error(clause.span(), "only an import accepts a 'with' clause", "remove it");
    } else if (Clauses.named(installer.clauses, key) != null) {
      Object fact = names.constant(value, diagnostics);
      if (fact != null) {
        add(new Part.Fact(key, fact), value.span());
      }
    } else if (key.equals(Clauses.CONTENTS)) {
      contents = names.constant(value, diagnostics) instanceof CoolList list ? list : contents;
    } else if (key.equals(Clauses.ID)) {
      if (declaration.name() instanceof Expr.Literal
          || !(ObjectOutline.literal(value) instanceof Long)) {
        diagnostics.error(
            value.span(), "'id' gives the number of an object that has a $name, as in 12");
      }
    } else if (!Clauses.EXPORT_ONLY.contains(key)) {
      List<String> known = new ArrayList<>(installer.clauses.stream().map(Clause::name).toList());
      known.add(Clauses.AUTHOR);
      String hint = Suggestions.hint(key, known);
      diagnostics.error(
          clause.name().span(),
          "there is no clause 'with " + clause.name().text() + "'",
          hint == null ? "there are " + String.join(", ", known) : hint);
    }
  }

  private void readVariable(Member.Variable written) {
    String name = written.name().text();
    Expr constant = written.value();
    Object given = constant == null ? null : names.constant(constant, diagnostics);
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
      if (slot == null && ++newVariables <= MAX_SPELLING_CHECKS) {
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
    String hint = Suggestions.hint(name, known, world::charge);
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

  private void readRoutine(Member.Routine tree) {
    Routine.Form form = tree.isState() ? Routine.Form.STATE : Routine.Form.METHOD;
    String name = tree.name().text();
    // An empty span marks a method from compile(), where the whole text is the body.
    String source =
        tree.span().end() == 0
            ? "method " + name + "\n" + diagnostics.source().text().stripTrailing() + "\nendmethod"
            : sourceOf(tree.span());
    Part code = new Part.Code(form, name, tree.modifiers(), source, author(tree.author()));
    trees.putIfAbsent(code.key(), tree);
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
    } else if (!installer.mode().isImport()) {
      diagnostics.error(clause.span(), "only an import accepts an 'author' clause", "remove it");
    }
    ObjId author = names.object(clause, diagnostics);
    return author == null ? world.nobody() : world.reference(author.id());
  }

  /** Reports what is wrong with one of these parts now that it is on its object. */
  void check(Vm vm, WorldObject object, Part part) {
    Member.Routine tree = trees.get(part.key());
    if (tree != null) {
      Mentions mentions = new Mentions(object, tree);
      CoolCompiler.check(vm, object, tree, diagnostics, mentions);
      queueCalls(mentions);
    } else if (part instanceof Part.Field field) {
      checkType(object, field);
    } else if (part instanceof Part.Binding binding) {
      checkMethodOf(object, binding);
    }
  }

  /** Checks only the calls in a routine that an export wrote, which must load whatever it names. */
  void checkCalls(Vm vm, WorldObject object, Part.Code code) {
    Member.Routine tree = Objects.requireNonNull(trees.get(code.key()));
    queueCalls(Mentions.in(vm, object, tree, diagnostics.source()));
  }

  private void queueCalls(Mentions mentions) {
    if (isReadWhole && installer.mode().warnsOfCalls()) {
      installer.calls.add(mentions, diagnostics);
    }
  }

  /** Only a warning, since the method may be still to write, or be left to the children. */
  private void checkMethodOf(WorldObject object, Part.Binding binding) {
    String method = binding.verb().method();
    String key = Strings.fold(method);
    Member.Routine tree = trees.get("method " + key);
    if (tree != null && List.of().equals(tree.parameters())) {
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
}
