package permafrost.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.task.Outcome;
import permafrost.value.CoolList;
import permafrost.value.Strings;
import permafrost.vm.Command;

/**
 * Settles where a line divides when a preposition may be part of a name, as in "put ship in a
 * bottle in crate". Only the world knows what things are called, so the actor is asked.
 */
final class Readings {
  /** The actor's method: given a list of {dobj, iobj}, it returns the position of one. */
  static final String HOOK = "choose_reading";

  /** Each question is a slice at the actor's cost, and any stranger's verb can raise one. */
  private static final int MAX_QUESTIONS = 4;

  private final Line line;
  private final Function<CoolList, @Nullable Outcome> hook;
  private @Nullable Map<List<Command>, Command> answers;

  Readings(Line line, Function<CoolList, @Nullable Outcome> hook) {
    this.line = line;
    this.hook = hook;
  }

  /**
   * The parts of the line for one of an object's verbs, or null if its preposition is missing or is
   * part of a name that another of those verbs can take whole.
   */
  @Nullable Command forVerb(VerbPattern verb, List<VerbPattern> verbsOfObject) {
    if (!verb.hasPreposition()) {
      return line.whole();
    }
    List<Command> readings = new ArrayList<>(verb.readings(line));
    if (readings.isEmpty()) {
      return null;
    }
    if (!verbsOfObject.stream().allMatch(VerbPattern::hasPreposition)) {
      readings.add(line.whole());
    }
    Command chosen = readings.size() == 1 ? readings.get(0) : choose(readings);
    return chosen.prep().isEmpty() ? null : chosen;
  }

  private Command choose(List<Command> readings) {
    answers = answers == null ? new HashMap<>() : answers;
    if (answers.size() >= MAX_QUESTIONS) {
      return answers.getOrDefault(readings, readings.get(0));
    }
    return answers.computeIfAbsent(readings, this::ask);
  }

  private Command ask(List<Command> readings) {
    CoolList.Builder pairs = CoolList.builder();
    for (Command reading : readings) {
      pairs.add(CoolList.of(Strings.of(reading.dobj()), Strings.of(reading.iobj())));
    }
    if (hook.apply(pairs.build()) instanceof Outcome.Returned returned
        && returned.value() instanceof Long position
        && position >= 1
        && position <= readings.size()) {
      return readings.get(position.intValue() - 1);
    }
    return readings.get(0);
  }
}
