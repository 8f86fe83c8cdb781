package permafrost.world;

import java.util.stream.Stream;
import permafrost.value.Strings;

/**
 * The binding of typed words to a method.
 *
 * @param names patterns such as {@code inv*entory}, separated by spaces
 * @param prepositions alternatives separated by spaces, or empty
 */
public record Verb(String names, String prepositions, String method, WorldObject author) {
  /** Each of some names in full, and folded: "inventory" for {@code inv*entory}. */
  public static Stream<String> wordsOf(String names) {
    return Stream.of(Strings.fold(names).replace("*", "").split(" +"));
  }

  /** The same binding, by another author. */
  public Verb signedBy(WorldObject newAuthor) {
    return new Verb(names, prepositions, method, newAuthor);
  }

  /** The authority with which the method is called: the author's, unless she is a wizard. */
  public WorldObject authorityFor(WorldObject typist) {
    return author.isWizard() ? typist : author;
  }
}
