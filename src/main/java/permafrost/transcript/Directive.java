package permafrost.transcript;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import permafrost.lang.Suggestions;

/**
 * What a step of a transcript can do. {@link Stage#perform} does it, and docs/testing.md lists it.
 *
 * <p>Each has its arguments as its author would write them, from which their number is checked: one
 * in brackets is optional, and "..." allows any more. A PLAYER is in the world from the start.
 */
enum Directive {
  /** Written as {@code alice> look}. */
  TYPE("PLAYER LINE..."),
  DEMO(""),
  OPTION("OPTION..."),
  WORLDS("FIRST SECOND..."),
  ROLE("PLAYER ROLE"),
  WAIT("SECONDS"),
  CLOCK("SECONDS"),
  CONNECT("PLAYER"),
  DISCONNECT("PLAYER"),
  OPEN("VISITOR [ADDRESS]"),
  CLIENT("PLAYER [FACT...]"),
  GMCP("PLAYER NAME [JSON...]"),
  RESTART("[SECONDS]"),
  UNPLUG("WORLD"),
  PLUG("WORLD"),
  SEED("NUMBER");

  private final String parameters;

  Directive(String parameters) {
    this.parameters = parameters;
  }

  static Directive named(String word) {
    List<Directive> all = Arrays.stream(values()).filter(each -> each != TYPE).toList();
    for (Directive directive : all) {
      if (directive.name().equalsIgnoreCase(word)) {
        return directive;
      }
    }
    List<String> words = all.stream().map(Directive::word).toList();
    String hint = Suggestions.hint(word, words);
    throw new TranscriptException(
        "there is no directive '%s'; %s"
            .formatted(word, hint != null ? hint : "there are " + String.join(", ", words)));
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean startsWithPlayer() {
    return parameters.startsWith("PLAYER");
  }

  boolean startsWithVisitor() {
    return parameters.startsWith("VISITOR");
  }

  void requireArgumentCount(int count) {
    List<String> names = parameters.isEmpty() ? List.of() : List.of(parameters.split(" "));
    long required = names.stream().filter(name -> !name.startsWith("[")).count();
    if (count < required || (count > names.size() && !parameters.contains("..."))) {
      throw new TranscriptException(("write it as: ! " + word() + " " + parameters).strip());
    }
  }
}
