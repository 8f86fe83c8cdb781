package permafrost.server;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import permafrost.vm.Builtins.Declaration;

/** Writes the reference page from the declarations. A topic's heading is its class's name. */
final class BuiltinsPage {
  private static final String EXAMPLE = "> ";
  private static final String INTRODUCTION =
      """
      # Built-in functions

      <!-- Made from the @Builtin declarations by BuiltinsPageTest. Edit those, not this page. -->

      A wrong number of arguments raises `E_NARGS`, a wrong type `E_ARGTYPE`, and a lack of
      [authority](security.md) `E_PERM`. Each function spends ticks by the size of its work. Values
      never change, so a function on a list, map or string returns a new one. `builtin_help(name)`
      gives the same text in the world. The examples run as tests, on `#0` of a bare world.

      """;

  private BuiltinsPage() {}

  static String render(Collection<Declaration> builtins) {
    Map<String, List<Declaration>> topics =
        builtins.stream().collect(groupingBy(BuiltinsPage::heading, TreeMap::new, toList()));
    StringBuilder page =
        new StringBuilder(INTRODUCTION).append("| Topic | Functions |\n|---|---|\n");
    topics.forEach(
        (heading, members) -> {
          String links = members.stream().map(BuiltinsPage::link).collect(joining(" "));
          page.append("| %s | %s |\n".formatted(heading, links));
        });
    topics.forEach(
        (heading, members) -> {
          page.append("\n## ").append(heading).append(" functions\n");
          members.forEach(builtin -> page.append(entry(builtin)));
        });
    return page.toString();
  }

  static String prose(Declaration builtin) {
    return builtin.doc().lines().filter(line -> !line.startsWith(EXAMPLE)).collect(joining("\n"));
  }

  static List<String> examples(Declaration builtin) {
    return builtin
        .doc()
        .lines()
        .filter(line -> line.startsWith(EXAMPLE))
        .map(line -> line.substring(EXAMPLE.length()))
        .toList();
  }

  private static String heading(Declaration builtin) {
    return builtin.topic().getSimpleName().replace("Builtins", "");
  }

  private static String link(Declaration builtin) {
    return "[%s](#%s)".formatted(builtin.name(), builtin.name());
  }

  private static String entry(Declaration builtin) {
    String usages =
        builtin.usages().stream().map(usage -> "`" + usage + "`").collect(joining(", "));
    String entry = "\n### %s\n\n%s\n\n%s\n".formatted(builtin.name(), usages, prose(builtin));
    List<String> examples = examples(builtin);
    return examples.isEmpty()
        ? entry
        : entry + "\n```cool\n" + String.join("\n", examples) + "\n```\n";
  }
}
