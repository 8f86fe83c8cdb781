package permafrost.vm.compiler;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import permafrost.vm.compiler.Term.Local;

/**
 * Caches the variables of {@code this} in locals during a loop that calls nothing, where only the
 * loop itself can change them. Every write still goes through to the object, so the loop may be
 * left at any point. Only a {@link NumberFastPath} reads the cache.
 */
final class LoopVariableCache {
  private static final int MAX_VARIABLES = 16;

  private final Map<Term, Local> bySite = new HashMap<>();
  private final Consumer<Local> declare;

  LoopVariableCache(Consumer<Local> declare) {
    this.declare = declare;
  }

  /** Puts steps around those of a loop that fill the cache and end its use, if it calls nothing. */
  void addTo(List<Step> loop) {
    Set<Term> sites = new LinkedHashSet<>();
    if (!loop.stream().allMatch(step -> collect(step, sites)) || sites.isEmpty()) {
      return;
    }
    // The loops inside this one use its cache, and need not fill their own.
    loop.removeIf(step -> step instanceof Step.UseCache || isPrefetch(step));
    Map<Term, Local> cachedVariables = new HashMap<>();
    for (Term site : sites) {
      if (bySite.containsKey(site) || bySite.size() < MAX_VARIABLES) {
        Local cached = bySite.computeIfAbsent(site, key -> newLocal());
        cachedVariables.put(site, cached);
        loop.add(0, new Step.Assign(cached, Term.apply(Op.PREFETCH, site, Term.Implicit.SELF)));
      }
    }
    loop.add(cachedVariables.size(), new Step.UseCache(cachedVariables));
    loop.add(new Step.UseCache(Map.of()));
  }

  private Local newLocal() {
    Local cached = new Local(-1);
    declare.accept(cached);
    return cached;
  }

  private boolean isPrefetch(Step step) {
    return step instanceof Step.Assign assign && bySite.containsValue(assign.target());
  }

  /**
   * Adds the sites of the variables that a step does sums with. False if it could change one behind
   * the cache: by a call, or by {@code object.name = value}, whose object may be {@code this}.
   */
  private static boolean collect(Step step, Set<Term> sites) {
    if (step instanceof Step.Assign assign) {
      if (assign.value().applies(Op.ASSIGN)) {
        return false;
      }
      collect(assign.value(), sites);
    } else if (step instanceof Step.Branch branch) {
      collect(branch.value(), sites);
    } else if (step instanceof Step.Write write
        && !write.uses(term -> term.applies(Op.READ_TO_EDIT))) {
      collect(write.value(), sites);
      sites.add(write.site());
    }
    return !(step instanceof Step.Await);
  }

  private static void collect(Term term, Set<Term> sites) {
    if (term instanceof Term.Apply apply && apply.operation().numeric() != null) {
      for (Term operand : apply.operands()) {
        if (operand.isVariable()) {
          sites.add(operand.site());
        } else {
          collect(operand, sites);
        }
      }
    }
  }
}
