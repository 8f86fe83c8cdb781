package permafrost.sims;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.lang.Diagnostic;
import permafrost.lang.Diagnostics;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.value.ObjId;
import permafrost.value.Type;

/**
 * A YAML text translated with no world. It knows of a gate, a coin, an altar, a cellar and a
 * trapdoor.
 */
record Translated(Translation translation, Diagnostics diagnostics) {
  private static final WorldFacts FACTS =
      new WorldFacts(
          Set.of("name", "description", "lit", "volume", "tell", "location", "heal"),
          Map.of("lit", new WorldFacts.InheritedVariable(Type.NUM, 0L, false)),
          Map.of(),
          List.of(),
          false,
          (noun, variable) -> noun.equals("gate") && variable.matches("locked|age"),
          Translated::referents);

  private static List<Referent> referents(String noun, Set<Referent.Kind> kinds) {
    Referent.Kind kind =
        switch (noun) {
          case "gate", "coin", "altar" -> Referent.Kind.THING;
          case "cellar" -> Referent.Kind.ROOM;
          case "trapdoor" -> Referent.Kind.EXIT;
          default -> null;
        };
    return kind == null || !kinds.contains(kind)
        ? List.of()
        : List.of(new Referent(kind, new ObjId(9), name -> name.matches("open|locked|hidden|age")));
  }

  static Translated of(String yaml) {
    return of(yaml, false);
  }

  static Translated of(String yaml, boolean mayHoldCode) {
    Diagnostics diagnostics = new Diagnostics(new SourceText("thing.yml", yaml));
    ObjectFile file = ObjectFile.read(diagnostics);
    return new Translated(
        file == null ? null : Translation.of(file, FACTS, mayHoldCode, ticks -> {}), diagnostics);
  }

  String cool() {
    return translation.members();
  }

  /** The members as COOL's own parser reads them, which it must do without complaint. */
  ObjectDeclaration parsed() {
    Diagnostics faults = new Diagnostics(new SourceText("thing.cool", cool()));
    ObjectDeclaration members = Parser.members(faults);
    assertThat(faults.render()).as(cool()).isEmpty();
    return members;
  }

  /** Each as "LINE: MESSAGE". */
  List<String> problems() {
    return diagnostics.all().stream().map(Translated::brief).toList();
  }

  private static String brief(Diagnostic problem) {
    return problem.line() + ": " + problem.message();
  }
}
