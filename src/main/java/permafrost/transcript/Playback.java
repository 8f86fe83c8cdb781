package permafrost.transcript;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.transcript.Result.Verdict;
import permafrost.transcript.Transcript.Seen;
import permafrost.transcript.Transcript.Step;

/** Plays a transcript once, and notes every step at which anyone saw other than what it says. */
final class Playback {
  private final Transcript transcript;
  private final long startNanos = System.nanoTime();
  private final StringBuilder details = new StringBuilder();
  private final StringBuilder setup = new StringBuilder();

  /** With {@link #linesAfter}, the edits that would make the transcript true. */
  private final Set<Integer> linesToDrop = new HashSet<>();

  private final Map<Integer, List<String>> linesAfter = new HashMap<>();

  Playback(Transcript transcript) {
    this.transcript = transcript;
  }

  Result play(Stage stage) {
    try {
      stage.begin(transcript.players());
      transcript.steps().forEach(step -> play(step, stage));
    } catch (TranscriptException mistake) {
      details.append(mistake.describe(transcript.name()));
      return result(Verdict.BROKEN);
    }
    return result(details.isEmpty() ? Verdict.PASSED : Verdict.FAILED);
  }

  private void play(Step step, Stage stage) {
    try {
      stage.perform(step.action(), step.arguments());
    } catch (TranscriptException mistake) {
      throw mistake.at(transcript.quote(step.line()));
    }
    Map<String, List<String>> output = stage.takeOutput();
    Set<String> players = new LinkedHashSet<>(step.arguments().stream().limit(1).toList());
    players.addAll(output.keySet());
    step.seen().forEach(seen -> players.add(seen.player()));

    List<String> actual = new ArrayList<>();
    List<String> diff = new ArrayList<>();
    for (String player : players) {
      List<Seen> expected = step.seen().stream().filter(s -> s.player().equals(player)).toList();
      compare(player, expected, output.getOrDefault(player, List.of()), actual, diff);
    }
    // Code from files has no author among the players, so none of them sees why it failed.
    List<String> faults = stage.takeFaults().stream().map(line -> "fault: " + line).toList();
    if (step.quiet()) {
      actual.addAll(faults);
      note(setup, step, actual);
    } else if (!diff.isEmpty()) {
      diff.addAll(faults);
      note(details, step, diff);
      step.seen().forEach(seen -> linesToDrop.add(seen.line()));
      linesAfter.put(step.lastLine(), actual);
    }
  }

  /** Adds what one player saw to the actual lines, and where that is unexpected, to the diff. */
  private void compare(
      String player,
      List<Seen> expected,
      List<String> shown,
      List<String> actual,
      List<String> diff) {
    boolean isExact = expected.stream().anyMatch(Seen::isExact);
    List<String> added = new ArrayList<>();
    int next = 0;
    for (String line : shown) {
      int match = next;
      while (match < expected.size() && !expected.get(match).matches(line)) {
        match++;
      }
      if (match == expected.size()) {
        String written = isExact ? player + "| " + line : (player + ": " + line).stripTrailing();
        actual.add(written);
        added.add(written);
      } else {
        noteReplaced(expected.subList(next, match), added, diff);
        actual.add(textOf(expected.get(match)));
        next = match + 1;
      }
    }
    noteReplaced(expected.subList(next, expected.size()), added, diff);
  }

  private void noteReplaced(List<Seen> missing, List<String> added, List<String> diff) {
    missing.forEach(seen -> diff.add("- " + textOf(seen)));
    added.forEach(line -> diff.add("+ " + line));
    added.clear();
  }

  private String textOf(Seen seen) {
    return transcript.lines().get(seen.line());
  }

  private void note(StringBuilder report, Step step, List<String> lines) {
    if (!lines.isEmpty()) {
      report.append(transcript.quote(step.line())).append('\n');
      lines.forEach(line -> report.append("  ").append(line).append('\n'));
    }
  }

  private Result result(Verdict verdict) {
    StringBuilder actual = new StringBuilder();
    for (int i = 0; i < transcript.lines().size(); i++) {
      if (!linesToDrop.contains(i)) {
        actual.append(transcript.lines().get(i)).append('\n');
      }
      linesAfter.getOrDefault(i, List.of()).forEach(line -> actual.append(line).append('\n'));
    }
    Duration time = Duration.ofNanos(System.nanoTime() - startNanos);
    return new Result(
        transcript.name(), verdict, details.toString(), setup.toString(), actual.toString(), time);
  }
}
