package permafrost.vm.compiler;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.vm.Signature;
import permafrost.vm.compiler.Term.Local;

/**
 * Finds the terms whose value may be an editable list or map, and the assignments that need not
 * freeze one.
 *
 * <p>Freezing makes the next edit copy. After {@code var lot = lots[id];}, that is needless if
 * {@code lot} is not used once {@code lots} may have changed. The local then <i>borrows</i> the
 * value from its <i>owner</i>, and freezes it only if it passes it on. An owner is an edited local,
 * or the term that reads a variable.
 */
final class Borrowing {
  private final Set<Step> borrowings = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Local, Set<Term>> lenders = new HashMap<>();

  /** Lets the assignments among these steps borrow where they can. Until then, none does. */
  void allowIn(List<Step> steps, ControlFlow flow) {
    for (Step step : steps) {
      if (step instanceof Step.Assign assign && assign.target() != null) {
        borrowings.add(assign);
      }
    }
    findLenders();
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Step.Assign assign && !canBorrow(assign, i, flow)) {
        borrowings.remove(assign);
      }
    }
    findLenders();
  }

  /** Whether an assignment leaves its value unfrozen. */
  boolean borrows(Step.Assign assign) {
    return borrowings.contains(assign);
  }

  boolean mayBeEditable(Term term) {
    return !ownersOf(term).isEmpty();
  }

  private boolean canBorrow(Step.Assign assign, int index, ControlFlow flow) {
    Local local = assign.target();
    Set<Term> owners = ownersOf(assign.value());
    return local != null
        && !local.isEdited
        && !owners.isEmpty()
        && !flow.mayReadAfter(
            index, local, step -> owners.stream().anyMatch(owner -> mayEdit(step, owner)));
  }

  private void findLenders() {
    lenders.clear();
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Step step : borrowings) {
        Step.Assign assign = (Step.Assign) step;
        Set<Term> known = lenders.computeIfAbsent(assign.target(), local -> new HashSet<>());
        changed |= known.addAll(ownersOf(assign.value()));
      }
    }
  }

  /** Those whose list or map, or a part of it, may be the value of a term. */
  private Set<Term> ownersOf(Term term) {
    if (term instanceof Local local) {
      return local.isEdited ? Set.of(local) : lenders.getOrDefault(local, Set.of());
    } else if (term.isVariable() || term.applies(Op.BORROW_FROM)) {
      return Set.of(term);
    }
    return term instanceof Term.Apply apply && apply.operation() != Op.LEND
        ? ownersOfResult(apply)
        : Set.of();
  }

  /** An operation may give a part of any operand that it borrows. */
  private Set<Term> ownersOfResult(Term.Apply apply) {
    Signature form = apply.operation().general();
    if (form.result().isPrimitive()) {
      return Set.of();
    }
    Set<Term> owners = new HashSet<>();
    for (int i = 0; i < form.arity(); i++) {
      if (form.borrows(i)) {
        owners.addAll(ownersOf(apply.operands().get(i)));
      }
    }
    return owners;
  }

  private static boolean mayEdit(Step step, Term owner) {
    if (owner instanceof Local) {
      return step.uses(term -> term.applies(Op.LEND) && term.parts().contains(owner));
    }
    return !owner.isVariable()
        || step instanceof Step.Await
        || step.uses(term -> term.applies(Op.READ_TO_EDIT_FROM))
        || step.uses(term -> term.applies(Op.READ_TO_EDIT) && term.site().equals(owner.site()));
  }
}
