package permafrost.source.files;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.SourceText;
import permafrost.source.Scope;
import permafrost.value.ObjId;
import permafrost.world.World;

/** Settles which object each declaration of an import is about, and puts parents first. */
final class Roster {
  private final Scope scope;

  /** Only {@code #0} may have more than one. */
  private final Map<ObjId, List<Incoming>> byId = new LinkedHashMap<>();

  Roster(Scope scope, List<SourceFile> files) {
    this.scope = scope;
    for (SourceFile file : files) {
      file.objects().forEach(declaration -> expect(declaration, file.diagnostics()));
    }
    for (SourceFile file : files) {
      file.objects().forEach(declaration -> enter(declaration, file.diagnostics()));
    }
  }

  private void expect(ObjectDeclaration declaration, Diagnostics diagnostics) {
    scope.expect(declaration);
    Expr mark = Incoming.mark(declaration, Incoming.ID);
    if (mark == null) {
      return;
    }
    if (declaration.name() instanceof Expr.SystemName system
        && mark instanceof Expr.Literal literal
        && literal.value() instanceof Long id
        && id <= World.MAX_ID) {
      scope.declare(system.name().key(), new ObjId(id));
    } else {
      diagnostics.error(
          mark.span(), "'id' gives the number of an object that has a $name, as in 12");
    }
  }

  private void enter(ObjectDeclaration declaration, Diagnostics diagnostics) {
    ObjId id = scope.identify(declaration.name(), diagnostics);
    if (id == null) {
      return;
    }
    Incoming incoming = Incoming.of(declaration, diagnostics, id);
    List<Incoming> earlier = byId.computeIfAbsent(id, key -> new ArrayList<>(1));
    if (earlier.isEmpty() || id.id() == 0) {
      earlier.add(incoming);
    } else {
      Incoming first = earlier.get(0);
      SourceText source = first.diagnostics().source();
      String where = source.name() + ":" + source.line(first.header().start());
      diagnostics.error(
          incoming.header(), incoming.name() + " is declared twice", "the first is at " + where);
    }
  }

  /** Each declaration after those of its parents. A cycle is left for the merge to report. */
  List<Incoming> parentsFirst() {
    List<Incoming> order = new ArrayList<>();
    Set<ObjId> opened = new HashSet<>();
    Set<ObjId> placed = new HashSet<>();
    Deque<ObjId> stack = new ArrayDeque<>();
    for (ObjId start : byId.keySet()) {
      stack.push(start);
      while (!stack.isEmpty()) {
        ObjId id = stack.peek();
        List<Incoming> declarations = byId.getOrDefault(id, List.of());
        if (opened.add(id)) {
          parentsOf(declarations).stream().filter(p -> !opened.contains(p)).forEach(stack::push);
        } else if (placed.add(stack.pop())) {
          order.addAll(declarations);
        }
      }
    }
    return order;
  }

  private List<ObjId> parentsOf(List<Incoming> declarations) {
    List<ObjId> parents = new ArrayList<>();
    for (Incoming incoming : declarations) {
      List<Expr> names = incoming.declaration().parents();
      for (Expr name : names == null ? List.<Expr>of() : names) {
        ObjId parent = find(name, incoming);
        if (parent != null) {
          parents.add(parent);
        }
      }
    }
    return parents;
  }

  private @Nullable ObjId find(Expr name, Incoming incoming) {
    return scope.knows(name) ? scope.object(name, incoming.diagnostics()) : null;
  }
}
