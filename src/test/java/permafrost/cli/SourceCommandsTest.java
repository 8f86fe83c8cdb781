package permafrost.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.source.Workshop.edit;
import static permafrost.source.Workshop.filesIn;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.store.Store;

/** {@code run}, {@code check}, {@code export} and {@code import}, and what all commands share. */
class SourceCommandsTest {
  private record Result(int code, String out, String err) {}

  @TempDir Path folder;

  private static Result permafrost(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
    int code = Main.execute(new PrintWriter(out), new PrintWriter(err), words);
    return new Result(code, out.toString().replace("\r\n", "\n"), err.toString());
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path program(String name, String body) throws IOException {
    return file(name, "object #1\n  method main\n    " + body + "\n  endmethod\nendobject\n");
  }

  @Test
  void wrongUsageExitsWithTwo() {
    assertThat(permafrost().code()).isEqualTo(2);
    assertThat(permafrost("run").code()).isEqualTo(2);
    assertThat(permafrost("improt").err()).contains("import", "export", "serve");
    assertThat(permafrost("check", "--syntax", "x").err()).contains("--syntax-only");
    assertThat(permafrost("import", "--help").out()).contains("--force");
  }

  @Test
  void runPrintsOneResultForEachFile() throws IOException {
    Result result =
        permafrost(
            "run",
            program("a.cool", "echo(\"é\"); sleep(86400); echon(\"half\"); return {\"x\"};"),
            program("b.cool", "return 1 / 0;"),
            program("c.cool", "return nothing;"),
            folder.resolve("absent.cool"),
            file("empty.cool", "// Nothing.\n"));

    assertThat(result.out())
        .isEqualTo("é\nhalf\n=> {\"x\"}\nraised E_DIV\nrejected\nrejected\nrejected\n");
    assertThat(result.err())
        .contains("#1.main, line 3: return 1 / 0;", "c.cool:3:12: error: no variable named")
        .contains("absent.cool: no such file", "there is no object here");
    assertThat(result.code()).isEqualTo(1);
  }

  @Test
  void runTakesNamesAndAnyOrderAndRefusesWhatOnlyAnImportMay() throws IOException {
    String named =
        "object $a obj next = $b; endobject object $b parents $a; method main return next == this; endmethod endobject";

    Result result =
        permafrost(
            "run",
            file("a.cool", named),
            file(
                "b.cool",
                "object #2 parents #1; method f return n; endmethod endobject object #1 num n = 2; method main return #2.f; endmethod endobject"),
            file("c.cool", "object #1 with published = 1; method main endmethod endobject"));

    assertThat(result.out()).isEqualTo("=> 1\n=> 2\nrejected\n");
  }

  @Test
  void checkCompilesAgainstTheCore() throws IOException {
    Path bell =
        file(
            "bell.cool",
            "object $my_bell parents $thing; method f return nmae; endmethod endobject");

    Result result = permafrost("check", bell, program("a.cool", ""), program("b.cool", ""));

    assertThat(result.out()).isEqualTo("1 error in 3 files.\n");
    assertThat(result.err()).contains("bell.cool:1:49: error", "did you mean 'name'?");
    assertThat(result.code()).isEqualTo(1);
    assertThat(permafrost("check", "--syntax-only", bell))
        .isEqualTo(new Result(0, "No errors in 1 file.\n", ""));
  }

  /** The server does not check them as it starts. */
  @Test
  void theCoreAndWhatIsBuiltOnItHaveNoMistakes() throws IOException {
    List<String> arguments = new ArrayList<>(List.of("check"));
    try (Stream<Path> folders = Files.list(Path.of("db"))) {
      // The minimal world has names of its own, such as $room, and is checked by itself. So is
      // the kit, some of whose objects the demo changes.
      folders
          .filter(each -> !each.endsWith("minimal") && !each.endsWith("adventure"))
          .map(Path::toString)
          .sorted()
          .forEach(arguments::add);
    }
    Result result = permafrost(arguments.toArray());

    assertThat(result.err()).doesNotContain("error:");
    assertThat(result.code()).isZero();
  }

  @Test
  void aWholeWorldGoesOutAndInAgain() throws IOException {
    Path first = folder.resolve("first");
    Path second = folder.resolve("second");
    Path out = folder.resolve("out");
    Path bell = file("bell.cool", "object $my_bell parents $thing; name = \"bell\"; endobject");

    assertThat(permafrost("import", "--data", first, bell).out())
        .endsWith("1 object created, 0 changed.\n");
    assertThat(permafrost("export", "--data", first, out).code()).isZero();
    assertThat(permafrost("import", "--data", second, out).err()).isEmpty();
    assertThat(permafrost("export", "--data", second, folder.resolve("again")).code()).isZero();

    assertThat(filesIn(folder.resolve("again"))).hasSizeGreaterThan(50).isEqualTo(filesIn(out));
    assertThat(permafrost("check", out).err()).isEmpty();

    edit(bell, "\"bell\"", "\"gong\"");
    assertThat(permafrost("import", "--data", first, bell).code()).isZero();
    Result conflict = permafrost("import", "--data", second, bell);
    assertThat(conflict.err()).contains("conflict: variable name of $my_bell");
    assertThat(conflict.code()).isEqualTo(1);
  }

  @Test
  void aFailedImportMakesNoWorld() throws IOException {
    Path data = folder.resolve("data");

    Result result = permafrost("import", "--data", data, "--no-demo", file("a.cool", "object $a"));

    assertThat(result.out()).isEqualTo("1 error; nothing was imported.\n");
    try (Store store = Store.open(data)) {
      assertThat(store.isNew()).isTrue();
    }
  }

  @Test
  void importRefusesAFolderInUse() throws IOException {
    try (Store store = Store.open(folder.resolve("data"))) {
      store.saveFirstWorld();

      Result result = permafrost("import", "--data", folder.resolve("data"), program("a.cool", ""));

      assertThat(result.err()).contains("is in use", "@import").hasLineCount(1);
      assertThat(result.code()).isEqualTo(1);
    }
  }

  @Test
  void aMissingFileIsOneSentence() {
    assertThat(permafrost("check", folder.resolve("absent.cool")).err().strip())
        .isEqualTo("permafrost: " + folder.resolve("absent.cool") + ": no such file or folder");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          improt          | There is no command 'improt'; did you mean 'import'?
          serve --prot 3  | There is no option '--prot'; did you mean '--port'?
          serve --prot=3  | There is no option '--prot'; did you mean '--port'?
          verify my-world | Unexpected argument 'my-world'.
          """)
  void aMistypedWordIsNamed(String typed, String complaint) {
    Result result = permafrost((Object[]) typed.split(" ", -1));

    assertThat(result.err().lines()).first().isEqualTo(complaint);
    assertThat(result.code()).isEqualTo(2);
  }

  @Test
  void helpIsAlsoACommand() {
    assertThat(permafrost("help")).isEqualTo(permafrost("--help"));
    assertThat(permafrost("help", "import")).isEqualTo(permafrost("import", "--help"));
  }

  @Test
  void theTraceOfAnInternalFaultGoesToAFile() throws IOException {
    String sentence = Complaints.aboutFailure(new IllegalStateException("broken"));

    assertThat(sentence).contains("worth reporting", "broken").hasLineCount(1);
    Path details = Path.of(sentence.split("the details are in ", 2)[1]);
    assertThat(details).content().contains("theTraceOfAnInternalFaultGoesToAFile");
    Files.delete(details);
  }

  @Test
  void aFolderWithNoSourceDoesNotPassACheck() {
    Result result = permafrost("check", folder);

    assertThat(result.err()).contains("no .cool or .yml files");
    assertThat(result.code()).isEqualTo(1);
  }

  @Test
  void anExportOfACopyIsNeverPassedOverInSilence() throws IOException {
    Path data = folder.resolve("data");
    Path copy = folder.resolve("copy");
    Path out = folder.resolve("out");
    Path bell = file("bell.cool", "object $bell num rings; endobject");
    permafrost("import", "--data", data, "--no-demo", bell);
    permafrost("backup", "--data", data, copy);
    permafrost("eval", "--data", copy, "setvar($bell, \"rings\", 3)");
    permafrost("export", "--data", copy, out);

    assertThat(permafrost("import", "--data", data, out).out())
        .contains("0 changed", "was kept: $bell.", "take them with --reset");
    assertThat(permafrost("import", "--data", data, "--reset", out).out())
        .isEqualTo("0 objects created, 1 changed.\n");
  }

  @Test
  void aCopiedWorldsObjectOfTheSameNumberIsAConflictWithAWayOut() throws IOException {
    Path data = folder.resolve("data");
    Path copy = folder.resolve("copy");
    Path out = folder.resolve("out");
    permafrost("import", "--data", data, "--no-demo", file("a.cool", "object $a endobject"));
    permafrost("backup", "--data", data, copy);
    permafrost("eval", "--data", data, "setvar(create($thing), \"name\", \"cup\")");
    permafrost("eval", "--data", copy, "setvar(create($thing), \"name\", \"hat\")");
    permafrost("export", "--data", copy, out);

    Result refused = permafrost("import", "--data", data, out);
    Result renumbered = permafrost("import", "--data", data, "--renumber", out);

    assertThat(refused.code()).isEqualTo(1);
    assertThat(refused.err()).contains("hat.cool:1:8: warning: conflict");
    assertThat(refused.out()).contains("nothing was imported", "--renumber");
    assertThat(renumbered.code()).isZero();
    assertThat(renumbered.out()).startsWith("1 object created, 0 changed. The files' #");
  }
}
