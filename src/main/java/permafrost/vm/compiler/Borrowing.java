package permafrost.vm.compiler;

import java.util.BitSet;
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
    Map<Term, BitSet> edits = new HashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Step.Assign assign && !canBorrow(assign, i, flow, edits)) {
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

  /** The steps that may edit each owner are kept in {@code edits} as they are found. */
  private boolean canBorrow(
      Step.Assign assign, int index, ControlFlow flow, Map<Term, BitSet> edits) {
    Local local = assign.target();
    Set<Term> owners = ownersOf(assign.value());
    if (local == null || local.isEdited || owners.isEmpty()) {
      return false;
    }
    BitSet hazards = new BitSet();
    for (Term owner : owners) {
      hazards.or(edits.computeIfAbsent(owner, key -> flow.stepsThat(step -> mayEdit(step, key))));
    }
    return !flow.mayReadAfter(index, local, hazards);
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
      Set<Term> ofOperand = ownersOf(apply.operands().get(i));
      if (!ofOperand.isEmpty() && form.borrows(i)) {
        owners.addAll(ofOperand);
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
