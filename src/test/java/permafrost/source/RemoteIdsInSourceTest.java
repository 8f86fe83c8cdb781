package permafrost.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.testing.Cli;

class RemoteIdsInSourceTest {
  @TempDir Path folder;

  private static String run(Object... arguments) {
    return Cli.runIgnoringStatus(arguments).strip();
  }

  private String write(String source) throws IOException {
    return Files.writeString(folder.resolve("far.cool"), source).toString();
  }

  @Test
  void theyAreExportedAndImportedAsTheyAre() throws IOException {
    String first = "--data=" + folder.resolve("first");
    String second = "--data=" + folder.resolve("second");
    String export = folder.resolve("export").toString();
    String value = "{#0@west, #0, [#1@map => #1]}";
    run(
        "import",
        first,
        "--no-demo",
        write("object $far public list x = " + value + "; endobject"));
    run("eval", first, "setvar(#0, \"bank\", #1@west); create_team(\"trade\")");
    run("eval", first, "add_member(team_named(\"trade\"), #2@west)");
    run("export", first, export);
    run("import", second, export);
    assertThat(
            run("eval", second, "{$far.x, $bank, team_info(team_named(\"trade\"))[\"members\"]}"))
        .isEqualTo("=> {" + value + ", #1@west, {#2@west}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "object #0@west endobject",
        "object $far parents #0@west; endobject",
        "object $far with owner = #0@west; endobject",
        "object $far with location = #0@west; endobject",
        "object $far author #0@west method m endmethod endobject"
      })
  void oneIsNoObjectParentOwnerLocationOrAuthor(String source) throws IOException {
    assertThat(run("import", "--data=" + folder.resolve("data"), "--no-demo", write(source)))
        .containsPattern("error: .*(in another world|an object of this world)");
  }
}
