package permafrost.source.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Span;
import permafrost.lang.Suggestions;
import permafrost.source.Draft;
import permafrost.source.Part;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.world.WorldObject;

/** The {@code with} clauses of one import. They name other objects, so they are set last. */
final class Facts {
  /**
   * A fact to be set.
   *
   * @param wasExported whether it is as an export wrote it, so that it must not stop the import
   */
  record Change(
      WorldObject object,
      @Nullable Object value,
      Diagnostics diagnostics,
      Span span,
      boolean wasExported) {}

  private final Importer.Context context;
  private final Map<String, List<Change>> changes = new HashMap<>();

  /** Where each thing stands among the contents of its place, as far as any file says. */
  private final Map<Object, Integer> arrivals = new HashMap<>();

  Facts(Importer.Context context) {
    this.context = context;
  }

  /** Adds the clauses of a declaration to its draft. */
  void read(Incoming incoming, Draft draft) {
    Diagnostics diagnostics = incoming.diagnostics();
    for (ObjectDeclaration.Clause clause : incoming.declaration().clauses()) {
      String key = clause.name().key();
      if (context.clauses().named(key) != null) {
        Object value = context.scope().constant(clause.value(), diagnostics);
        if (value != null) {
          draft.add(new Part.Fact(key, value), clause.value().span());
        }
      } else if (key.equals(Incoming.CONTENTS)) {
        readOrder(clause.value(), diagnostics);
      } else if (!Incoming.MARKS.contains(key)) {
        List<String> known = context.clauses().all().stream().map(Clause::name).toList();
        String hint = Suggestions.hint(key, known);
        diagnostics.error(
            clause.name().span(),
            "there is no clause 'with " + clause.name().text() + "'",
            hint == null ? "there are " + String.join(", ", known) : hint);
      }
    }
  }

  private void readOrder(Expr list, Diagnostics diagnostics) {
    if (context.scope().constant(list, diagnostics) instanceof CoolList things) {
      for (int i = 0; i < things.size(); i++) {
        arrivals.put(things.get(i), i);
      }
    }
  }

  void plan(Clause clause, Change change) {
    changes.computeIfAbsent(clause.name(), name -> new ArrayList<>()).add(change);
  }

  void setAll() {
    List<Change> moves = changes.getOrDefault(Clauses.LOCATION, new ArrayList<>());
    moves.sort(
        Comparator.comparing(
                (Change move) -> arrivals.getOrDefault(move.object(), Integer.MAX_VALUE))
            .thenComparing(move -> move.object().id()));
    // Else a box and the bag in it could not change places.
    moves.forEach(move -> context.world().move(move.object(), null));
    for (Clause clause : context.clauses().all()) {
      changes.getOrDefault(clause.name(), List.of()).forEach(change -> set(clause, change));
    }
  }

  private static void set(Clause clause, Change change) {
    try {
      clause.write(change.object(), change.value());
    } catch (CoolError refusal) {
      String message = String.valueOf(refusal.getMessage());
      if (change.wasExported()) {
        change.diagnostics().warning(change.span(), message, "the clause is left out");
      } else {
        change.diagnostics().error(change.span(), message);
      }
    }
  }
}
