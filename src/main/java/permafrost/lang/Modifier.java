package permafrost.lang;

import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;

/** A word that may stand before {@code method}. */
public enum Modifier {
  BLOCKED,
  PROTECTED,
  PRIVILEGED,
  NATIVE;

  public Set<Modifier> removeFrom(Set<Modifier> modifiers) {
    return modifiers.stream().filter(each -> each != this).collect(Collectors.toUnmodifiableSet());
  }

  /** The source of a method without this word, which its comments and its body may still hold. */
  public String removeFrom(String source) {
    Tokens tokens = Scanner.scan(new Diagnostics(new SourceText("", source)), 0, false);
    for (Token token : tokens.list()) {
      if (tokens.text(token).equalsIgnoreCase("method")) {
        break;
      } else if (tokens.text(token).equalsIgnoreCase(name())) {
        Span word = Tokens.span(token);
        return removeFrom(
            source.substring(0, word.start()) + source.substring(word.end()).stripLeading());
      }
    }
    return source;
  }
}
