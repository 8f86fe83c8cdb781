package permafrost.transcript;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import permafrost.transcript.Transcript.Seen;
import permafrost.transcript.Transcript.Step;

/** Plays a transcript, and reports every step at which anyone saw other than what it says. */
public final class Playback {
  private static final Path ACTUAL = Path.of("target", "transcripts");
  private static final long STACK_BYTES = 64L << 20;

  private final String name;
  private final Transcript transcript;
  private final StringBuilder report = new StringBuilder();
  private final StringBuilder ignored = new StringBuilder();

  /** The changes that would make the file true: lines to drop, and lines to add after others. */
  private final Set<Integer> wrongLines = new HashSet<>();

  private final Map<Integer, List<String>> missingLines = new HashMap<>();

  private Playback(String name, String text) {
    this.name = name;
    this.transcript = Transcript.parse(name, text);
  }

  /** Throws an {@link AssertionError} unless the transcript is true. */
  public static void check(String name, String text) {
    FutureTask<Void> play = new FutureTask<>(new Playback(name, text)::play, null);
    new Thread(null, play, "world", STACK_BYTES).start();
    try {
      play.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof AssertionError error ? error : new AssertionError(name, e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void play() {
    try (Stage stage = new Stage(transcript)) {
      for (Step step : transcript.steps()) {
        try {
          stage.perform(step.action(), step.arguments());
        } catch (RuntimeException e) {
          throw new AssertionError(report + heading(step) + "  " + e, e);
        }
        compare(step, stage.takeOutput());
      }
    }
    if (!report.isEmpty()) {
      throw new AssertionError(
          "(- expected, + seen)\n" + report + "As it really went: " + writeActual());
    }
  }

  private void compare(Step step, Map<String, List<String>> output) {
    List<String> actual = new ArrayList<>();
    StringBuilder difference = new StringBuilder();
    Set<String> players = new LinkedHashSet<>(step.arguments().stream().limit(1).toList());
    players.addAll(output.keySet());
    step.seen().forEach(seen -> players.add(seen.player()));
    for (String player : players) {
      List<Seen> expected = step.seen().stream().filter(s -> s.player().equals(player)).toList();
      diff(player, expected, output.getOrDefault(player, List.of()), actual, difference);
    }
    if (step.quiet()) {
      ignored.append(heading(step));
      actual.forEach(line -> ignored.append("    ").append(line).append('\n'));
    } else if (!difference.isEmpty()) {
      report.append(heading(step)).append(difference);
      step.seen().forEach(seen -> wrongLines.add(seen.line()));
      missingLines.put(lastLineOf(step), actual);
    }
  }

  /** Notes one player's lines as a transcript would have them, and any that are not expected. */
  private void diff(
      String player,
      List<Seen> expected,
      List<String> seen,
      List<String> actual,
      StringBuilder out) {
    int next = 0;
    for (String line : seen) {
      int match = next;
      while (match < expected.size() && !expected.get(match).matches(line)) {
        match++;
      }
      if (match == expected.size()) {
        actual.add((player + ": " + line).stripTrailing());
        out.append("  + ").append(player).append(": ").append(line).append('\n');
      } else {
        expected.subList(next, match).forEach(skipped -> noteUnseen(skipped, out));
        actual.add(transcript.lines().get(expected.get(match).line()));
        next = match + 1;
      }
    }
    expected.subList(next, expected.size()).forEach(skipped -> noteUnseen(skipped, out));
  }

  private void noteUnseen(Seen expected, StringBuilder out) {
    out.append("  - ").append(transcript.lines().get(expected.line())).append('\n');
  }

  private int lastLineOf(Step step) {
    int last = step.line();
    for (int i = last + 1; i < transcript.lines().size(); i++) {
      String line = transcript.lines().get(i);
      if (line.startsWith("  ") && !line.isBlank()) {
        last = i;
      } else if (!line.isBlank()) {
        break;
      }
    }
    return last;
  }

  private String heading(Step step) {
    return name + ":" + (step.line() + 1) + ": " + transcript.lines().get(step.line()) + "\n";
  }

  private String writeActual() {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < transcript.lines().size(); i++) {
      if (!wrongLines.contains(i)) {
        lines.add(transcript.lines().get(i));
      }
      lines.addAll(missingLines.getOrDefault(i, List.of()));
    }
    Path file = ACTUAL.resolve(name);
    Path setup = ACTUAL.resolve(name + ".setup");
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, lines);
      Files.writeString(setup, ignored);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file + "; what its setup printed: " + setup;
  }
}
