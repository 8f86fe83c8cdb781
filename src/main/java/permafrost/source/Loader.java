package permafrost.source;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.Span;
import permafrost.lang.Statement;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.vm.Vm;
import permafrost.world.Transaction;
import permafrost.world.Variable;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Installs one text that one author has written, with her rights. If the diagnostics have errors
 * afterwards, nothing has changed; otherwise the changes are in the open transaction.
 *
 * <p>A member that the text repeats unchanged stays as it is, with its author. So a wizard who
 * edits one method of a stranger's object does not put her name to the others.
 */
public final class Loader {
  private static final Span START = new Span(0, 0);

  private final Vm vm;
  private final World world;
  private final WorldObject author;
  private final Diagnostics diagnostics;
  private final Scope scope;
  private final LongConsumer meter;

  /** A loader whose work nobody pays for. */
  public Loader(Vm vm, WorldObject author, Diagnostics diagnostics) {
    this(vm, author, diagnostics, ticks -> {});
  }

  /** The meter hears the ticks that new code will cost to compile. */
  public Loader(Vm vm, WorldObject author, Diagnostics diagnostics, LongConsumer meter) {
    this.meter = meter;
    this.vm = vm;
    this.world = vm.world();
    this.author = author;
    this.diagnostics = diagnostics;
    this.scope = new Scope(world, vm.limits().valueSize());
  }

  /** Loads a file of objects in order, making those that are new. Gives them in that order. */
  public List<WorldObject> loadFile() {
    if (!author.isWizard()) {
      throw new IllegalStateException("Only a wizard may choose ids and names");
    }
    List<ObjectDeclaration> declarations = Parser.objects(diagnostics);
    List<WorldObject> loaded = new ArrayList<>();
    attempt(
        () -> {
          declarations.forEach(scope::expect);
          var objects = identify(declarations);
          for (ObjectDeclaration declaration : declarations) {
            WorldObject object = objects.get(declaration);
            if (object != null) {
              if (!object.exists()) {
                world.createAt(object.id(), List.of(), author);
              }
              replace(object, declaration).keepLineNumbers(object);
              loaded.add(object);
            }
          }
        });
    return diagnostics.hasErrors() ? List.of() : loaded;
  }

  /** Gives each declaration its object, which may not exist yet, and {@code #0} their names. */
  private IdentityHashMap<ObjectDeclaration, WorldObject> identify(
      List<ObjectDeclaration> declarations) {
    IdentityHashMap<ObjectDeclaration, WorldObject> objects = new IdentityHashMap<>();
    for (ObjectDeclaration declaration : declarations) {
      ObjId id = scope.identify(declaration.name(), diagnostics);
      if (id != null) {
        WorldObject object = world.reference(id.id());
        objects.put(declaration, object);
        scope.propose(declaration.name(), object);
      }
    }
    scope.publishNames();
    return objects;
  }

  /** Replaces objects that exist, or raises E_OBJNF. The guard sees each first, and may raise. */
  public void replaceObjects(Consumer<WorldObject> guard) {
    List<ObjectDeclaration> declarations = Parser.objects(diagnostics);
    List<Runnable> replacements = new ArrayList<>();
    for (ObjectDeclaration declaration : declarations) {
      ObjId id = scope.object(declaration.name(), diagnostics);
      if (id != null) {
        WorldObject object = world.get(id);
        guard.accept(object);
        replacements.add(() -> replace(object, declaration));
      }
    }
    attempt(() -> replacements.forEach(Runnable::run));
  }

  /** Adds or replaces the members that the text gives, as {@code @program} does. */
  public void addMembers(WorldObject object) {
    ObjectDeclaration declaration = Parser.members(diagnostics);
    attempt(
        () -> {
          Definition live = Definition.of(object.state());
          Draft draft = read(declaration, live);
          install(object, draft, live, live.with(draft.parts()).placingVerbsNewTo(live));
        });
  }

  /** Adds or replaces one method, of which the text is the body. */
  public void addMethod(WorldObject object, String name) {
    List<Statement> body = Parser.statements(diagnostics);
    Member.Routine tree =
        new Member.Routine(START, false, Set.of(), new Identifier(START, name), null, body, null);
    String source = "method " + name + "\n" + diagnostics.source().text().stripTrailing();
    attempt(
        () -> {
          Definition live = Definition.of(object.state());
          Draft draft = new Draft(world, scope, diagnostics, author, live);
          draft.addRoutine(tree, source + "\nendmethod");
          install(object, draft, live, live.with(draft.parts()));
        });
  }

  /** As in COOL 2.2, the parents, verbs and code are replaced, and variables keep their values. */
  private Draft replace(WorldObject object, ObjectDeclaration declaration) {
    Definition live = Definition.of(object.state());
    Definition variables = new Definition(live.parts(Part.Field.class));
    Draft draft = read(declaration, variables);
    List<Part> keptValues = new ArrayList<>();
    for (Part part : draft.parts()) {
      if (part instanceof Part.Field field && live.get(field.key()) instanceof Part.Field old) {
        Object value = Variable.convert(field.variable().type(), old.value());
        if (value != null) {
          keptValues.add(new Part.Field(field.variable(), value, field.comment()));
        }
      }
    }
    Definition wanted = variables.with(draft.parts()).with(keptValues);
    install(object, draft, live, wanted.placingVerbsNewTo(Definition.EMPTY));
    return draft;
  }

  private Draft read(ObjectDeclaration declaration, Definition existing) {
    String hint = "remove it";
    for (ObjectDeclaration.Clause clause : declaration.clauses()) {
      diagnostics.error(clause.span(), "only an import accepts a 'with' clause", hint);
    }
    for (Member member : declaration.members()) {
      Expr named = authorClause(member);
      if (named != null) {
        diagnostics.error(named.span(), "only an import accepts an 'author' clause", hint);
      }
    }
    return new Draft(world, scope, diagnostics, author, existing).read(declaration);
  }

  private static @Nullable Expr authorClause(Member member) {
    if (member instanceof Member.Routine routine) {
      return routine.author();
    }
    return member instanceof Member.Verb verb ? verb.author() : null;
  }

  private void install(WorldObject object, Draft draft, Definition live, Definition wanted) {
    List<Part> admitted = new ArrayList<>();
    List<Part> unchecked = new ArrayList<>(new Definition(draft.parts()).parts(Part.Field.class));
    draft.parts().stream().filter(Part.Binding.class::isInstance).forEach(unchecked::add);
    wanted
        .byKey()
        .forEach(
            (key, part) -> {
              Part old = live.get(key);
              if (old != null && isRepeat(old, part)) {
                admitted.add(old);
              } else if (part instanceof Part.Parents parents) {
                admitted.add(admitParents(object, parents, draft.span(part)));
              } else {
                admitted.add(part);
                if (part instanceof Part.Code code) {
                  admitCode(code, draft.span(part));
                  unchecked.add(code);
                }
              }
            });
    new Definition(admitted).install(world, object, author);
    unchecked.forEach(part -> draft.check(vm, object, part));
  }

  /** Whether the parts differ in no more than their author. */
  private static boolean isRepeat(Part old, Part part) {
    if (old instanceof Part.Code before && part instanceof Part.Code after) {
      return before.source().equals(after.source());
    } else if (old instanceof Part.Binding before && part instanceof Part.Binding after) {
      Verb verb = after.verb();
      Verb signed =
          new Verb(verb.names(), verb.prepositions(), verb.method(), before.verb().author());
      return before.equals(new Part.Binding(signed, after.comment()));
    }
    return old.equals(part);
  }

  private Part admitParents(WorldObject object, Part.Parents parents, Span span) {
    List<ObjId> admitted = new ArrayList<>();
    for (ObjId id : parents.objects()) {
      String refusal = Parentage.refusal(world, object, id);
      if (refusal == null && !mayInherit(object, world.get(id))) {
        refusal = id + " is neither yours nor published";
      }
      if (refusal == null) {
        admitted.add(id);
      } else {
        diagnostics.error(span, refusal);
      }
    }
    return new Part.Parents(admitted);
  }

  private boolean mayInherit(WorldObject object, WorldObject parent) {
    return parent.status().published()
        || author.controls(parent)
        || object.parents().contains(parent);
  }

  private void admitCode(Part.Code code, Span span) {
    meter.accept(SourceBuiltins.TICKS_PER_ROUTINE);
    if (code.needsWizard() && !author.isWizard()) {
      diagnostics.error(span, "only a wizard can write a privileged or native method");
    }
  }

  /** Makes changes, and undoes them if they led to errors or threw. */
  private void attempt(Runnable changes) {
    Transaction transaction = world.transaction();
    Transaction.Savepoint savepoint = transaction.savepoint();
    boolean kept = false;
    try {
      changes.run();
      if (!diagnostics.hasErrors()) {
        transaction.release(savepoint);
        kept = true;
      }
    } catch (CoolError refusal) {
      diagnostics.error(START, String.valueOf(refusal.getMessage()));
    } finally {
      if (!kept) {
        transaction.rollback(savepoint);
      }
    }
  }
}
