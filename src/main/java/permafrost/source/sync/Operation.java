package permafrost.source.sync;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a folder can ask of a server. A request and its reply are lists of {@link Row}s. The first
 * row of a request has the name of a team, or "", and then one argument.
 */
public enum Operation {
  /**
   * Gives one row: the tag of the owner, what source calls her, the most bytes in a request, and
   * her {@linkplain permafrost.source.FolderOwner#line line}.
   */
  GREET,

  /**
   * Lists the owner's objects after the id that is the argument. The first row has the id to go on
   * from, or "". Each other is a {@link ListedObject}.
   */
  LIST,

  /**
   * Brings declarations up to date, with play's values if the argument is true. Each row has an id
   * if the text is missing or unedited, then the text and its bases. The reply has a {@link
   * ReadAnswer} for each, or only for the first ones if the slice runs short.
   */
  READ,

  /**
   * Installs files under the mode that is the argument. Each row has a file's name, its text and
   * its bases. The reply has a row of the summary, whether it was refused and how many conflicts
   * there were; then the lines of problems; the bases of what went in whole; and those of the rest.
   */
  PUSH;

  /** The last part of its path. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static @Nullable Operation named(String word) {
    for (Operation operation : values()) {
      if (operation.word().equals(word)) {
        return operation;
      }
    }
    return null;
  }
}
