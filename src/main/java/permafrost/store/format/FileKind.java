package permafrost.store.format;

import java.util.Collection;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two files of a generation, and their names. */
public enum FileKind {
  SNAPSHOT,
  JOURNAL;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String fileName(long generation) {
    return String.format(Locale.ROOT, "%s-%08d.jsonl", word(), generation);
  }

  /** The generations of the files of this kind among the names. */
  public NavigableSet<Long> generationsIn(Collection<String> names) {
    Pattern pattern = Pattern.compile(word() + "-(\\d{8,18})\\.jsonl");
    NavigableSet<Long> generations = new TreeSet<>();
    for (String name : names) {
      Matcher matcher = pattern.matcher(name);
      if (matcher.matches()) {
        generations.add(Long.valueOf(matcher.group(1)));
      }
    }
    return generations;
  }
}
