package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.sims.ObjectFile;
import permafrost.sims.Referent;
import permafrost.sims.Referent.Kind;

/**
 * Objects by each noun that they answer to. The nearest to a file fits best, and then a whole name.
 */
final class NounIndex {
  /** A referent under one noun, which is all of a title of its or only the end of one. */
  private record Candidate(Referent referent, String path, boolean isWholeTitle) {}

  private final Map<String, List<Candidate>> byNoun = new HashMap<>();

  void add(Referent referent, String path, List<String> titles) {
    for (String title : titles) {
      List<String> nouns = ObjectFile.endings(title);
      for (String noun : nouns) {
        Candidate candidate = new Candidate(referent, path, noun.equals(nouns.get(0)));
        byNoun.computeIfAbsent(noun, key -> new ArrayList<>()).add(candidate);
      }
    }
  }

  List<Referent> best(String noun, Set<Kind> kinds, String from) {
    List<Candidate> candidates =
        byNoun.getOrDefault(noun, List.of()).stream()
            .filter(candidate -> kinds.contains(candidate.referent().kind()))
            .toList();
    Comparator<Candidate> fit =
        Comparator.comparingLong((Candidate each) -> -foldersApart(each.path(), from))
            .thenComparing(Candidate::isWholeTitle);
    Candidate best = candidates.stream().max(fit).orElse(null);
    Map<String, Referent> distinct = new LinkedHashMap<>();
    for (Candidate candidate : candidates) {
      Referent referent = candidate.referent();
      if (fit.compare(candidate, best) == 0) {
        distinct.putIfAbsent(referent.kind() + " " + referent.object(), referent);
      }
    }
    return List.copyOf(distinct.values());
  }

  /**
   * Least for a file beside the second, then for one below it, then beside its folder, and so on.
   */
  private static long foldersApart(String path, String from) {
    String folder = from.substring(0, from.lastIndexOf('/') + 1);
    int steps = 0;
    for (; !path.startsWith(folder); steps++) {
      folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
    }
    return 2L * steps + (path.indexOf('/', folder.length()) < 0 ? 0 : 1);
  }
}
