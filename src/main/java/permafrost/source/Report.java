package permafrost.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.value.ObjId;

/**
 * What came of an installation, as data; {@link #problems} and {@link #summary} put it in words.
 *
 * @param texts the errors and warnings of each text that has any
 * @param objects those that the texts declare, in their order; an import does not list them
 * @param changedSinceExport the objects that have changed in the world since their files were
 *     exported
 * @param renumbered the new number of each object whose own was taken
 */
public record Report(
    List<Diagnostics> texts,
    List<Conflict> conflicts,
    List<ObjId> objects,
    int created,
    int changed,
    List<String> changedSinceExport,
    Map<ObjId, ObjId> renumbered) {
  private static final int MAX_NAMED = 10;

  /** A report while the installation goes on. */
  public static final class Builder {
    private final Set<Diagnostics> texts = new LinkedHashSet<>();
    private final List<Conflict> conflicts = new ArrayList<>();
    final List<ObjId> objects = new ArrayList<>();
    final List<String> changedSinceExport = new ArrayList<>();
    final Map<ObjId, ObjId> renumbered = new LinkedHashMap<>();
    int created;
    int changed;

    /** Makes whatever is found in a text, now or later, part of the report. */
    public void include(Diagnostics text) {
      texts.add(text);
    }

    void add(Conflict conflict) {
      conflicts.add(conflict);
    }

    /** Reports an error that belongs to no one place, at the start of the first text. */
    void error(String message) {
      if (texts.isEmpty()) {
        include(new Diagnostics(new SourceText("import", "")));
      }
      texts.iterator().next().error(new Span(0, 0), message);
    }

    Report build() {
      List<Diagnostics> found = texts.stream().filter(text -> !text.isEmpty()).toList();
      return new Report(
          found, conflicts, objects, created, changed, changedSinceExport, renumbered);
    }
  }

  public int errors() {
    return texts.stream().mapToInt(Diagnostics::errorCount).sum();
  }

  public boolean hasNumberClashes() {
    return conflicts.stream().anyMatch(conflict -> conflict.kind() == Conflict.Kind.NUMBER_TAKEN);
  }

  /** Whether nothing has changed, because of errors or of numbers that are taken. */
  public boolean isRefused() {
    return errors() > 0 || hasNumberClashes();
  }

  public boolean isClean() {
    return errors() == 0 && conflicts.isEmpty();
  }

  /** The errors, warnings and conflicts, as lines to show. */
  public List<String> problems() {
    return problems(Integer.MAX_VALUE);
  }

  /** The first so many of those lines. */
  public List<String> problems(int most) {
    return Stream.concat(
            texts.stream().map(Diagnostics::render),
            conflicts.stream().map(conflict -> conflict.describe().render()))
        .flatMap(List::stream)
        .limit(most)
        .toList();
  }

  /** The problems, and then what became of the import. */
  public List<String> lines() {
    return Stream.concat(problems().stream(), Stream.of(summary())).toList();
  }

  public String summary() {
    if (isRefused()) {
      String cause = errors() > 0 ? count(errors(), "error") : count(conflicts.size(), "conflict");
      return cause + "; nothing was imported.";
    }
    StringBuilder summary = new StringBuilder();
    summary.append("%s created, %d changed.".formatted(count(created, "object"), changed));
    renumbered.forEach(
        (old, now) -> summary.append(" The files' %s is %s here.".formatted(old, now)));
    if (!changedSinceExport.isEmpty()) {
      summary.append(
          " What has happened to %s since the export was kept: %s."
              .formatted(count(changedSinceExport.size(), "object"), firstOf(changedSinceExport)));
    }
    if (!conflicts.isEmpty()) {
      summary.append(
          " %s, where the world's version was kept."
              .formatted(count(conflicts.size(), "conflict")));
    }
    return summary.toString();
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String firstOf(List<String> names) {
    String first = String.join(", ", names.subList(0, Math.min(names.size(), MAX_NAMED)));
    return names.size() > MAX_NAMED ? first + " and more" : first;
  }
}
