package permafrost.sims;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import permafrost.value.Type;

/**
 * Translates {@code simulate}. Every object runs it every turn, so it checks the state that it
 * needs inline, and calls {@code heal} only when something is missing or of the wrong type.
 */
final class SimulateMethod {
  /** With more variables than this, the checks would be harder to read than they are worth. */
  private static final int MAX_INLINE_CHECKS = 8;

  private static final String HEADING = "protected method simulate";
  private static final String COMMENT = "Runs once a turn.";

  private final TranslationDraft draft;
  private final Methods methods;

  SimulateMethod(TranslationDraft draft, Methods methods) {
    this.draft = draft;
    this.methods = methods;
  }

  /** The COOL that runs the {@code simulate} of each parent that has one. */
  static List<String> passToParents(WorldFacts facts) {
    List<String> parents = facts.simulatingParents();
    return parents.size() == 1
        ? List.of("pass();")
        : parents.stream().map(parent -> "pass() to " + parent + ";").toList();
  }

  void translate() {
    YamlNode cool = draft.file.get("simulate_cool");
    YamlNode phrases = draft.file.get("simulate");
    if (cool != null) {
      List<String> code = draft.code(cool, false);
      draft.members.method(cool.span(), COMMENT, HEADING, code == null ? List.of() : code);
    } else if (phrases != null) {
      translate(phrases);
    } else if (draft.facts.simulatingParents().size() > 1) {
      draft.members.method(draft.file.span(), COMMENT, HEADING, passToParents(draft.facts));
    }
  }

  private void translate(YamlNode phrases) {
    PhraseScope scope = new PhraseScope(draft);
    scope.isSimulation = true;
    try {
      InstructionBlock.translate(draft.lines(phrases), scope);
      List<String> body = new ArrayList<>(healing(methods.callTree(scope)));
      body.addAll(scope.body());
      draft.explanations.addAll(scope.explanations);
      draft.members.method(phrases.span(), COMMENT, scope.heading("simulate"), body);
    } catch (NotUnderstood e) {
      draft.refuse(phrases, e, "'simulate' is disabled", TranslationDraft.INSTRUCTION_FORMS);
      if (!draft.facts.simulatingParents().isEmpty()) {
        draft.members.method(phrases.span(), "Disabled: not understood.", HEADING, List.of());
      }
    }
  }

  private List<String> healing(Methods.CallTree calls) {
    Set<String> used = new HashSet<>();
    calls.scopes().forEach(scope -> used.addAll(scope.used));
    List<StateVariable> checked =
        draft.state.all().stream()
            .filter(variable -> calls.hasUnseenCode() || used.contains(variable.key()))
            .filter(variable -> !draft.facts.coreNames().contains(variable.name()))
            .toList();
    List<String> heal = List.of("this.heal();");
    if (checked.isEmpty()) {
      return List.of();
    } else if (checked.size() > MAX_INLINE_CHECKS) {
      return heal;
    }
    String broken =
        checked.stream().map(SimulateMethod::isBroken).collect(Collectors.joining(" || "));
    List<String> lines = new ArrayList<>(List.of("ignore E_VARNF;"));
    lines.addAll(MemberText.block("if (" + broken + ")", heal, "endif"));
    return lines;
  }

  private static String isBroken(StateVariable variable) {
    String type = "typeof(" + variable.name() + ")";
    return variable.kind() == ValueKind.ANYTHING
        ? type + " == err"
        : type + " != " + Type.of(variable.defaultValue()).word();
  }
}
