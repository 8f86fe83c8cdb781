package permafrost.sims;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostic;
import permafrost.lang.Diagnostics;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.lang.Suggestions;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Scalar;
import permafrost.value.ObjId;

/** What the parts of one translation share: its input, the names known, and the output so far. */
final class TranslationDraft {
  static final String CONDITION_FORMS =
      "forms that work: 'fuel > 0 and not lit', 'it has fuel', 'it is open', 'player has brass"
          + " key', 'player.gold >= 5', 'player is in dark room', 'always'";
  static final String INSTRUCTION_FORMS =
      "forms that work: 'set lit to true', 'reduce fuel by 1, minimum 0', 'a_method(1)', 'if fuel"
          + " is 0, clear lit', 'tell the player \"text\"', 'move the player to the cellar', 'give"
          + " the player a coin', 'open the north door', 'hurt the player by 2'";

  private static final int MAX_FIELDS_SPELL_CHECKED = 50;

  /** A shorter word is too likely to be a word in its own right, as "time" is beside "type". */
  private static final int MIN_MISSPELT_LENGTH = 5;

  final ObjectFile file;
  final WorldFacts facts;
  final Diagnostics diagnostics;
  private final boolean mayHoldCode;

  final Set<String> nouns;
  final MemberNames names;
  final StateVariables state;
  final Buffs buffs;
  final Map<String, Methods.Callee> callees = new HashMap<>();
  final Phrases phrases;

  final Map<String, ObjId> referents = new TreeMap<>();
  final MemberText members = new MemberText();
  final List<Explanation> explanations = new ArrayList<>();

  TranslationDraft(ObjectFile file, WorldFacts facts, boolean mayHoldCode, LongConsumer meter) {
    this.file = file;
    this.facts = facts;
    this.mayHoldCode = mayHoldCode;
    diagnostics = file.diagnostics();
    nouns = file.nouns();
    names = new MemberNames(facts.coreNames());
    state = new StateVariables(file, facts, names, meter);
    buffs = new Buffs(file);
    phrases = new Phrases(state::isDeclared, meter);
  }

  List<InstructionLine> lines(YamlNode node) {
    return InstructionLine.of(node, diagnostics.source());
  }

  /** The text of a scalar, or the YAML that anything else was written as. */
  String written(YamlNode node) {
    return node instanceof Scalar scalar ? scalar.text() : diagnostics.source().text(node.span());
  }

  /** Reports a phrase that was not understood, and what follows from that. */
  void refuse(YamlNode phrase, NotUnderstood fault, String outcome, String forms) {
    String message = outcome + ": " + fault.reason();
    diagnostics.warning(fault.spanOr(phrase.span()), message, forms);
    explanations.add(Explanation.remark(phrase.span(), written(phrase), message));
  }

  /** Warns of fields that mean nothing but are spelt almost as one that is missing. */
  void warnOfMisspelt(List<Entry> fields, Collection<String> known) {
    List<Entry> examined = fields.subList(0, Math.min(fields.size(), MAX_FIELDS_SPELL_CHECKED));
    Set<String> missing = new TreeSet<>(known);
    fields.forEach(field -> missing.remove(field.name()));
    for (Entry field : examined) {
      boolean isDoubtful =
          !known.contains(field.name()) && field.name().length() >= MIN_MISSPELT_LENGTH;
      String hint = isDoubtful ? Suggestions.hint(field.name(), missing) : null;
      if (hint != null) {
        diagnostics.warning(field.key().span(), "'" + field.key().text() + "' does nothing", hint);
      }
    }
  }

  /**
   * The statements of a {@code _cool} field, or null after an error. They are parsed on their own
   * first, so they cannot close their method and go on to declare something else.
   */
  @Nullable List<String> code(YamlNode field, boolean mayBeExpression) {
    if (!mayHoldCode) {
      String hint = "write it as a phrase, or ask a wizard for the role";
      diagnostics.error(field.span(), "only a programmer may write COOL in a '_cool' field", hint);
      return null;
    }
    String code = written(field).stripTrailing();
    List<Diagnostic> faults = syntaxErrors(code);
    if (mayBeExpression && !faults.isEmpty() && !code.contains(";")) {
      code = "return (" + code + (code.contains("//") ? "\n" : "") + ") ? true : false;";
      faults = syntaxErrors(code);
    }
    faults.forEach(fault -> report(fault, field.span()));
    List<String> lines = code.lines().toList();
    explanations.add(new Explanation(field.span(), written(field), lines));
    return faults.isEmpty() ? lines : null;
  }

  private static List<Diagnostic> syntaxErrors(String code) {
    Diagnostics found = new Diagnostics(new SourceText("", code));
    Parser.statements(found);
    return found.hasErrors() ? found.all() : List.of();
  }

  /** Reports a mistake in COOL text at the same line of the YAML field that holds the text. */
  void report(Diagnostic fault, Span field) {
    String line = fault.source().lineText(fault.line()).strip();
    Span inLine = InstructionLine.locate(line, field, diagnostics.source());
    Span span =
        InstructionLine.locate(fault.source().text(fault.span()), inLine, diagnostics.source());
    if (fault.severity() == Diagnostic.Severity.ERROR) {
      diagnostics.error(span, fault.message(), fault.hint());
    } else {
      diagnostics.warning(span, fault.message(), fault.hint());
    }
  }
}
