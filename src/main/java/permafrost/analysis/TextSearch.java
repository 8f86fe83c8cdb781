package permafrost.analysis;

import permafrost.lang.SourceText;
import permafrost.value.Strings;
import permafrost.world.Routine;

/** Finds the lines of code that hold a text, in any letter case. */
final class TextSearch extends CodeSearch {
  private final String wanted;

  TextSearch(Analysis analysis, long budget, String wanted) {
    super(analysis, budget);
    this.wanted = Strings.fold(wanted);
  }

  @Override
  boolean search(Routine routine) {
    if (wanted.length() > routine.source().length()) {
      return true;
    }
    String folded = Strings.fold(routine.source());
    int at = Strings.search(folded, wanted, 0);
    if (at >= 0) {
      SourceText source = new SourceText("", routine.source());
      while (at >= 0 && at < source.text().length()) {
        addLine(routine, source, at, true);
        at = Strings.search(folded, wanted, source.lineSpan(source.line(at)).end() + 1);
      }
    }
    return true;
  }
}
