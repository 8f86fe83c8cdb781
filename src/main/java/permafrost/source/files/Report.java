package permafrost.source.files;

import java.util.ArrayList;
import java.util.List;

/**
 * What came of an import. If it has errors, nothing has changed.
 *
 * @param problems the errors, conflicts and warnings, rendered
 * @param ahead the objects that have changed in the world since their files were exported
 * @param explanations for a check, the phrases of YAML files beside the COOL that they became
 */
public record Report(
    List<String> problems,
    int errors,
    int conflicts,
    int created,
    int changed,
    List<String> ahead,
    List<String> explanations) {

  private static final int MAX_NAMED = 10;

  public boolean isClean() {
    return errors == 0 && conflicts == 0;
  }

  /** The problems, and then what became of the import. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(problems);
    lines.add(summary());
    return lines;
  }

  public String summary() {
    if (errors > 0) {
      return count(errors, "error") + "; nothing was imported.";
    }
    String summary = count(created, "object") + " created, " + changed + " changed.";
    if (!ahead.isEmpty()) {
      summary +=
          " What has happened to %s since the export was kept: %s."
              .formatted(count(ahead.size(), "object"), firstOf(ahead));
    }
    if (conflicts > 0) {
      summary += " " + count(conflicts, "conflict") + ", where the world's version was kept.";
    }
    return summary;
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  static String firstOf(List<String> names) {
    String first = String.join(", ", names.subList(0, Math.min(names.size(), MAX_NAMED)));
    return names.size() > MAX_NAMED ? first + " and more" : first;
  }
}
