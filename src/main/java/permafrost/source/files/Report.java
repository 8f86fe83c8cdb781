package permafrost.source.files;

import java.util.ArrayList;
import java.util.List;

/**
 * What came of an import. If it has errors, nothing has changed.
 *
 * @param problems the errors, conflicts and warnings, rendered
 * @param ahead how many objects have changed in the world since their files were exported
 * @param explanations for a check, the phrases of YAML files beside the COOL that they became
 */
public record Report(
    List<String> problems,
    int errors,
    int conflicts,
    int created,
    int changed,
    int ahead,
    List<String> explanations) {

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
    if (ahead > 0) {
      summary += " What has happened to " + count(ahead, "object") + " since the export was kept.";
    }
    if (conflicts > 0) {
      summary += " " + count(conflicts, "conflict") + ", where the world's version was kept.";
    }
    return summary;
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
