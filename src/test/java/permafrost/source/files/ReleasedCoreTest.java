package permafrost.source.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import permafrost.lang.Diagnostics;
import permafrost.lang.Member;
import permafrost.lang.Modifier;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.source.Definition;
import permafrost.source.Part;
import permafrost.source.Workshop;
import permafrost.world.Variable;
import permafrost.world.World;

/** A world keeps a member of the core that it has edited, so later cores must use it as before. */
class ReleasedCoreTest {
  private static final Path RELEASED =
      Path.of("src/test/resources/source/version-0.1/signatures.txt");

  @Test
  void aMemberThatIsStillThereHasTheSignatureThatItWasReleasedWith() throws IOException {
    Workshop shop = Workshop.bare();
    shop.sources.installBundled(/* withDemo= */ false);
    Map<String, String> now = signatures(shop.world);

    Map<String, String> released = new TreeMap<>();
    for (String line : Files.readAllLines(RELEASED)) {
      String[] memberAndSignature = line.split(": ", 2);
      released.put(memberAndSignature[0], memberAndSignature[1]);
    }
    released.keySet().retainAll(now.keySet());

    assertThat(released).isNotEmpty();
    assertThat(now).containsAllEntriesOf(released);
  }

  /** For example, from {@code $english method expand} to {@code (str, any, any?, map?)}. */
  static Map<String, String> signatures(World world) {
    Map<String, String> signatures = new TreeMap<>();
    world.forEach(
        object -> {
          for (Part part : Definition.of(object.state()).byKey().values()) {
            String member = world.nameOf(object) + " " + part.key();
            if (part instanceof Part.Field field) {
              signatures.put(member, signature(field.variable()));
            } else if (part instanceof Part.Code code) {
              signatures.put(member, signature(code));
            }
          }
        });
    return signatures;
  }

  private static String signature(Variable variable) {
    return (variable.isPublic() ? "public " : "") + variable.type().word();
  }

  private static String signature(Part.Code code) {
    Diagnostics source = new Diagnostics(new SourceText("", code.source()));
    Member.Routine routine = (Member.Routine) Parser.members(source).members().get(0);
    List<Member.Parameter> parameters = routine.parameters();
    String taken =
        parameters == null
            ? "..."
            : parameters.stream().map(ReleasedCoreTest::signature).collect(joining(", "));
    return (code.modifiers().contains(Modifier.PROTECTED) ? "protected (" : "(") + taken + ")";
  }

  private static String signature(Member.Parameter parameter) {
    String type = parameter.type().word();
    return parameter.isRest() ? "@" + type : type + (parameter.fallback() == null ? "" : "?");
  }
}
