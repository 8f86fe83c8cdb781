package permafrost.source;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.ObjectDeclaration;
import permafrost.value.CoolError;
import permafrost.vm.Vm;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The {@code with} clauses of a pushed file, which do only what its sender could do in play. */
final class PushClauses {
  /** These say how a new object starts. After that, they are play's to change. */
  private static final Set<String> STARTING = Set.of(Clauses.LOCATION, Clauses.STATE);

  /** No hook of {@code move} runs, so the place has to be one that could not refuse her. */
  private record OwnPlace(Clause location, World world, WorldObject person) implements Clause {
    @Override
    public String name() {
      return location.name();
    }

    @Override
    public @Nullable Object read(WorldObject object) {
      return location.read(object);
    }

    @Override
    public void write(WorldObject object, @Nullable Object value) {
      WorldObject place = world.find(value);
      if (place != null && !person.controls(place)) {
        throw new CoolError(E_PERM, world.nameOf(place) + " is not yours; move it there in play");
      }
      location.write(object, value);
    }
  }

  private PushClauses() {}

  static List<Clause> of(Vm vm, WorldObject person) {
    List<Clause> clauses = new ArrayList<>();
    for (Clause clause : Clauses.of(vm, List.of())) {
      if (clause.name().equals(Clauses.LOCATION)) {
        clauses.add(new OwnPlace(clause, vm.world(), person));
      } else if (isAllowed(clause.name())) {
        clauses.add(clause);
      }
    }
    return clauses;
  }

  private static boolean isAllowed(String key) {
    return key.equals(Clauses.PUBLISHED) || STARTING.contains(key);
  }

  static boolean isStarting(Part part) {
    return part instanceof Part.Fact && STARTING.contains(part.key());
  }

  /** The facts that a declaration gives. It may also name its owner, as owner or as author. */
  static List<Part> read(
      ObjectDeclaration tree, WorldObject owner, NameResolver names, Diagnostics diagnostics) {
    List<Part> facts = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (ObjectDeclaration.Clause clause : tree.clauses()) {
      String key = clause.name().key();
      boolean namesOwner = key.equals(Clauses.OWNER) || key.equals(Clauses.AUTHOR);
      if (!seen.add(key)) {
        diagnostics.error(clause.span(), "this object already has its " + key);
      } else if (isAllowed(key)) {
        Object value = names.constant(clause.value(), diagnostics);
        if (key.equals(Clauses.PUBLISHED) && value instanceof Long flag) {
          value = flag == 0 ? null : 1L; // As the clause itself reads it.
        }
        if (value != null) {
          facts.add(new Part.Fact(key, value));
        }
      } else if (!namesOwner || !owner.equals(names.find(clause.value()))) {
        diagnostics.error(
            clause.span(),
            "a push cannot set '" + key + "'; only a wizard's import can",
            "a push takes published, location and state");
      }
    }
    return facts;
  }
}
