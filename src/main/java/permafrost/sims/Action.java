package permafrost.sims;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import permafrost.sims.FlagWords.FlagValue;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Mapping;
import permafrost.sims.YamlNode.Scalar;
import permafrost.value.CoolMap;
import permafrost.value.Literals;
import permafrost.value.Values;

/**
 * Translates one action into its entry in {@code advertisements}, and the methods that it names.
 */
final class Action {
  /** How far an action meets a need that it lists with no amount. */
  private static final long USUAL_SATISFACTION = 50;

  private static final double MAX_SCORE = 1000;

  static final Set<String> FIELDS =
      Set.of(
          """
          action command aliases description guard requires condition guard_cool effect result \
          response effect_cool score score_if score_if_cool satisfies buff trigger triggers when"""
              .split(" "));

  /** Signs that the author meant an instruction, and should hear that it was not taken as one. */
  private static final Pattern LOOKS_LIKE_CODE =
      Pattern.compile(
          "(?im)^[ \t]*+(\\w+\\(.*\\)|[\\w.]+ *[-+]?= .*|(set|reset) [\\w. ]+ (to|=) \\S+"
              + "|(reduce|increase|decrease) [\\w. ]+ by \\d.*|emit\\b.*|grant .*buff.*)$");

  private static final String ORDER =
      """
      (move|send|teleport|transport|put|give|take|remove|create|make|spawn|destroy|open|close|lock\
      |unlock|reveal|hide|hurt|damage|deal|heal|restore|kill|pay|award|charge|add|subtract|set\
      |increase|decrease|reduce|grant)""";

  /** An order that starts a sentence, a change by a signed number, or any talk of "the player". */
  private static final Pattern LOOKS_LIKE_ORDER =
      Pattern.compile(
          "(?i)(\\A|[.!;]\\s)\\s*+("
              + ORDER
              + " |[-+]\\d+ \\pL|(the )?player\\b)"
              + "|\\b"
              + ORDER
              + " [^.\n]{0,80}\\bplayer\\b|\\bplayer\\.\\pL");

  private final TranslationDraft draft;
  private final Methods methods;
  private final String name;
  private final Mapping fields;
  private final CoolMap.Builder entry = CoolMap.builder();

  Action(TranslationDraft draft, Methods methods, String name, Mapping fields) {
    this.draft = draft;
    this.methods = methods;
    this.name = name;
    this.fields = fields;
  }

  CoolMap.Builder translate() {
    draft.warnOfMisspelt(fields.entries(), FIELDS);
    if (fields.get("description") instanceof Scalar description) {
      entry.put("description", description.text().strip());
    }
    score();
    satisfies();
    List<YamlNode> guards = fields.itemsOf("guard", "requires", "condition");
    List<YamlNode> boosts = fields.itemsOf("score_if");
    // With nothing to boost and no other guard, authors use score_if to say when it can be done.
    if (guards.isEmpty() && fields.get("score") == null && fields.get("guard_cool") == null) {
      guard(boosts);
      boost(List.of());
    } else {
      guard(guards);
      boost(boosts);
    }
    effect();
    return entry;
  }

  private PhraseScope newScope() {
    PhraseScope scope = new PhraseScope(draft);
    // If LIGHT is described as "Light the lamp", then "lamp" is this object, whatever its name.
    String lead = Words.key(name) + "_the_";
    String description = fields.get("description") instanceof Scalar s ? Words.key(s.text()) : "";
    if (description.startsWith(lead)) {
      scope.extraNouns.add(description.substring(lead.length()));
    }
    return scope;
  }

  /** Some authors score from 0 to 1, and the rest from 0 to 100. */
  private void score() {
    Entry field = fields.entry("score");
    if (field == null || field.value().isNull()) {
      return;
    }
    Number score = field.value().number();
    if (score == null) {
      draft.file.warnOfShape(field, "a number");
      return;
    }
    double scale = score instanceof Double && score.doubleValue() <= 1 ? 100 : 1;
    entry.put("score", Math.round(Math.max(0, Math.min(score.doubleValue() * scale, MAX_SCORE))));
  }

  private void satisfies() {
    Entry field = fields.entry("satisfies");
    if (field == null) {
      return;
    }
    var needs = CoolMap.builder();
    for (YamlNode item : field.value().items()) {
      if (item instanceof Mapping amounts) {
        amounts.entries().forEach(need -> needs.put(need.name(), amount(need)));
      } else if (item instanceof Scalar words) {
        Words.keys(words.text()).forEach(need -> needs.put(need, USUAL_SATISFACTION));
      } else {
        draft.file.warnOfShape(field, "a list of needs, or a map of needs to amounts");
      }
    }
    entry.put("satisfies", needs.build());
  }

  /** The sign is ignored: some authors write what is given, and some how far the need falls. */
  private static long amount(Entry need) {
    Number amount = need.value().number();
    if (amount == null) {
      return USUAL_SATISFACTION;
    }
    double size = Math.abs(amount.doubleValue());
    return Math.round(Math.min(100, amount instanceof Double && size <= 1 ? size * 100 : size));
  }

  private void guard(List<YamlNode> phrases) {
    if (writeCode("guard")) {
      return;
    }
    List<Condition> conditions = conditions(phrases, title() + " is disabled");
    if (conditions == null) {
      entry.put("disabled", 1L);
    } else if (!conditions.isEmpty()) {
      List<String> body = new ArrayList<>();
      for (Condition condition : conditions) {
        String refusal = "return " + Literals.print(condition.whyFalse()) + ";";
        body.addAll(
            MemberText.block("if (" + condition.opposite() + ")", List.of(refusal), "endif"));
      }
      body.add("return true;");
      write("guard", phrases, body);
    }
  }

  /** A {@code score_if} adds to the score while it holds. */
  private void boost(List<YamlNode> phrases) {
    if (writeCode("score_if")) {
      return;
    }
    List<Condition> conditions = conditions(phrases, title() + " gets no boost");
    if (conditions != null && !conditions.isEmpty()) {
      String test = Condition.all(conditions).code();
      write("score_if", phrases, List.of("return " + test + ";"));
    }
  }

  /**
   * The conditions, without any that is always true; or null, after a warning, if one is unclear.
   */
  private @Nullable List<Condition> conditions(List<YamlNode> phrases, String otherwise) {
    List<Condition> all = new ArrayList<>();
    for (YamlNode phrase : phrases) {
      try {
        String text = draft.written(phrase).strip();
        var tree = draft.phrases.guard(text);
        List<Condition> parts = new Conditions(newScope()).parts(tree.condition());
        String code = Condition.all(parts).code();
        draft.explanations.add(new Explanation(phrase.span(), text, List.of(code)));
        all.addAll(parts);
      } catch (NotUnderstood e) {
        draft.refuse(phrase, e, otherwise, TranslationDraft.CONDITION_FORMS);
        return null;
      }
    }
    all.removeIf(condition -> condition.code().equals("true"));
    return all;
  }

  private String title() {
    return name.codePoints()
        .map(Character::toUpperCase)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private void effect() {
    List<YamlNode> phrases = fields.itemsOf("effect", "result", "response");
    if (writeCode("effect")) {
      narrate(phrases.stream().map(draft::written).toList());
      return;
    }
    PhraseScope scope = newScope();
    List<String> narration = new ArrayList<>();
    phrases.forEach(phrase -> addToEffect(phrase, scope, narration));
    narrate(narration);
    draft.explanations.addAll(scope.explanations);
    try {
      Methods.CallTree calls = methods.callTree(scope);
      if (!scope.statements.isEmpty()) {
        write("effect", List.of(), scope, scope.body());
      }
      if (calls.scopes().stream().anyMatch(code -> code.reachesGame)) {
        entry.put("rehearsed", 1L);
      }
      setNamedFlag(scope, calls);
    } catch (NotUnderstood e) {
      draft.refuse(phrases.get(0), e, title() + " is disabled", TranslationDraft.INSTRUCTION_FORMS);
      entry.put("disabled", 1L);
    }
  }

  /** A text is instructions only if all of it is. "The lamp is now lit" is narration as well. */
  private void addToEffect(YamlNode phrase, PhraseScope scope, List<String> narration) {
    List<InstructionLine> lines = draft.lines(phrase);
    String text = draft.written(phrase);
    try {
      // A trial, so that what turns out to be narration leaves no trace in the real scope.
      PhraseScope trial = newScope();
      InstructionBlock.translate(lines, trial);
      InstructionBlock.translate(lines, scope);
      if (lines.isEmpty() || (trial.readsAsProse && !trial.speaks && lines.size() == 1)) {
        narration.add(text);
      }
    } catch (NotUnderstood e) {
      narration.add(text);
      if (LOOKS_LIKE_CODE.matcher(text).find() || LOOKS_LIKE_ORDER.matcher(text).find()) {
        String outcome = "the effect of " + title() + " is only shown as text";
        draft.refuse(phrase, e, outcome, TranslationDraft.INSTRUCTION_FORMS);
      } else {
        String remark = "narration: it is shown as written, and changes nothing";
        draft.explanations.add(Explanation.remark(phrase.span(), text, remark));
      }
    }
  }

  private void narrate(List<String> texts) {
    if (!texts.isEmpty()) {
      entry.put("text", String.join("\n", texts.stream().map(String::stripTrailing).toList()));
    }
  }

  /** An action named for a flag sets it, as LIGHT does {@code lit}, unless its instructions may. */
  private void setNamedFlag(PhraseScope scope, Methods.CallTree calls) {
    List<String> words = Words.of(name);
    boolean namesThis = words.size() > 1 && scope.isSelf(words.get(words.size() - 1));
    String verb = String.join("_", namesThis ? words.subList(0, words.size() - 1) : words);
    FlagValue setting = FlagWords.forVerb(verb, draft.state);
    if (setting == null) {
      return;
    }
    String flag = scope.variable(setting.flag()).name();
    boolean mayAssignIt =
        calls.hasUnseenCode()
            || calls.scopes().stream().anyMatch(code -> code.assigned.contains(setting.flag()));
    if (!mayAssignIt) {
      entry.put("sets", CoolMap.EMPTY.with(flag, Values.of(setting.value())));
      List<String> code = List.of(flag + " = " + setting.value() + ";");
      draft.explanations.add(new Explanation(fields.span(), title(), code));
    }
  }

  /** Writes the method from a {@code _cool} field, if there is one. */
  private boolean writeCode(String field) {
    YamlNode cool = fields.get(field + "_cool");
    List<String> code = cool == null ? null : draft.code(cool, !field.equals("effect"));
    if (code != null) {
      write(field, List.of(), code);
    }
    return cool != null;
  }

  private void write(String field, List<YamlNode> phrases, List<String> body) {
    write(field, phrases, newScope(), body);
  }

  private void write(String field, List<YamlNode> phrases, PhraseScope scope, List<String> body) {
    String method = draft.names.claim(Words.identifier(name) + "_" + field);
    String comment = String.join("; ", phrases.stream().map(draft::written).toList());
    String heading = scope.heading(method) + (field.equals("effect") ? "" : "(actor)");
    draft.members.method(fields.span(), comment, heading, body);
    entry.put(field, method);
  }
}
