package permafrost.sims;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostic;
import permafrost.value.ObjId;

/** The COOL that a YAML object became. */
public final class Translation {
  private final TranslationDraft draft;

  private Translation(TranslationDraft draft) {
    this.draft = draft;
  }

  /**
   * Translates an object. Warnings and errors go to the file's diagnostics.
   *
   * @param mayHoldCode whether its author is a programmer, who may use {@code _cool} fields
   * @param meter is told the work of parsing as it is done, in ticks, and may throw to stop it
   */
  public static Translation of(
      ObjectFile file, WorldFacts facts, boolean mayHoldCode, LongConsumer meter) {
    TranslationDraft draft = new TranslationDraft(file, facts, mayHoldCode, meter);
    // Instructions can declare state that any phrase may use, so all of it is found first.
    Methods methods = new Methods(draft);
    YamlNode simulate = file.get("simulate");
    if (simulate != null) {
      ImplicitState.declare(simulate, draft);
    }
    methods.translate();
    Advertisements advertisements = new Advertisements(draft, methods);
    advertisements.translate();
    new SimulateMethod(draft, methods).translate();
    // Phrases can make state of plain fields, so those are written after them.
    new PlainFields(draft).write();
    advertisements.write();
    return new Translation(draft);
  }

  /** The inside of the object, as {@code @program} takes it. */
  public String members() {
    return draft.members.text();
  }

  /** The variables that change in play, by their COOL names, with the values they start at. */
  public Map<String, Object> state() {
    Map<String, Object> initial = new LinkedHashMap<>();
    draft.state.all().forEach(variable -> initial.put(variable.name(), variable.initial()));
    return initial;
  }

  /** The other objects that its phrases name, by {@link Referent#keyFor}. */
  public Map<String, ObjId> referents() {
    return draft.referents;
  }

  /** Reports a mistake that was found in {@link #members} at the YAML that it came from. */
  public void report(Diagnostic fault) {
    draft.report(fault, draft.members.origin(fault.span().start(), draft.file.span()));
  }

  /** Each phrase with its file and line, and under it the COOL that it became. */
  public List<String> explain() {
    return draft.explanations.stream()
        .distinct()
        .sorted(Comparator.comparingInt(explanation -> explanation.span().start()))
        .flatMap(explanation -> explanation.render(draft.diagnostics.source()).stream())
        .toList();
  }

  /** The YAML text as it was written, but with the state that the variables have now. */
  public String withState(Function<String, @Nullable Object> liveValue) {
    return StateWriter.write(draft.diagnostics.source(), draft.state, liveValue);
  }
}
