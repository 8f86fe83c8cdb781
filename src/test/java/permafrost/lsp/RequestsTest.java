package permafrost.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static permafrost.lsp.Client.await;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case aims at the "^" in a piece of one of the files of src/test/resources/lsp/world. */
class RequestsTest {
  private static final Path WORLD = Path.of("src/test/resources/lsp/world").toAbsolutePath();
  private static Session session;

  @BeforeAll
  static void start() throws IOException {
    session = new Session(WORLD);
  }

  @AfterAll
  static void stop() throws IOException {
    session.close();
  }

  private static String inBrief(List<? extends Location> places) {
    return String.join(", ", places.stream().map(Session::describe).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bell.cool | {to^tal}         | bell.cool:11 total
          bell.cool | this.to^ne       | bell.cool:16 tone
          bell.cool | = ring_cmd^;     | bell.cool:20 ring_cmd
          bell.cool | state ^swinging; | bell.cool:25 swinging
          bell.cool | this.em^it       | \\w+.cool:\\d+ emit
          bell.cool | ^$thing          | thing.cool:\\d+ thing
          bell.cool | na^me =          | root.cool:\\d+ name
          gong.cool | pa^ss            | bell.cool:16 tone
          gong.cool | , ri^ngs         | bell.cool:6 rings
          gong.cool | , "chi^me"       | bell.cool:10 chime
          gong.cool | $forest.wo^lf    | forest.cool:5 wolf
          gong.cool | wolf.ho^wl       | forest.cool:6 howl
          gong.cool | other.ho^wl      | forest.cool:\\d+ howl, forest.cool:\\d+ howl
          gong.cool | iso^lated        | ''
          lamp.yml  | this.chi^me      | bell.cool:10 chime
          lamp.yml  | guard: wi^ck     | lamp.yml:5 wick
          lamp.yml  | $be^ll           | bell.cool:2 bell
          lamp.yml  | light^-source    | light-source.yml:\\d+ light-source
          """)
  void definition(String file, String piece, String places) {
    var params = session.at(new DefinitionParams(), file, piece);
    assertThat(inBrief(await(session.documents.definition(params)).getLeft())).matches(places);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bell.cool | this.chi^me  | method chime(num times = 1)  // $bell | Rings it, for `times` \\<beats>.
          gong.cool | ri^ngs = 2   | public num rings  // $bell            | How often it has rung.
          gong.cool | $be^ll;      | object $bell                          | A bell that counts its rings.
          gong.cool | iso^lated    | isolated(object, method, @arguments)  | isolated(
          gong.cool | player.te^ll | method tell  // $root                 | Override this
          """)
  void hover(String file, String piece, String heading, String doc) {
    var hover = await(session.documents.hover(session.at(new HoverParams(), file, piece)));
    assertThat(hover.getContents().getRight().getValue()).containsSubsequence(heading, doc);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bell.cool | method chi^me | bell.cool:22 chime, gong.cool:6 chime, gong.cool:11 chime, lamp.yml:12 chime
          bell.cool | method to^ne  | bell.cool:13 tone, gong.cool:6 pass
          bell.cool | var to^tal    | bell.cool:12 total, bell.cool:13 total
          lamp.yml  | wi^ck: 3      | lamp.yml:7 wick, lamp.yml:10 wick, lamp.yml:12 wick, lamp.yml:14 wick
          """)
  void references(String file, String piece, String places) {
    var params = session.at(new ReferenceParams(), file, piece);
    params.setContext(new ReferenceContext(false));
    assertThat(inBrief(await(session.documents.references(params)))).isEqualTo(places);
  }

  private static String rename(String file, String piece, String name) {
    RenameParams params = session.at(new RenameParams(), file, piece);
    params.setNewName(name);
    return inBrief(
        await(session.documents.rename(params)).getChanges().entrySet().stream()
            .flatMap(
                edits ->
                    edits.getValue().stream().map(e -> new Location(edits.getKey(), e.getRange())))
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gong.cool   | method to^ne  | bell.cool:13 tone, bell.cool:16 tone, gong.cool:5 tone | gong.cool:10
          bell.cool   | this.chi^me   | bell.cool:10 chime, bell.cool:22 chime, gong.cool:6 chime, gong.cool:11 chime, lamp.yml:12 chime |
          bell.cool   | num ri^ngs    | bell.cool:6 rings, bell.cool:11 rings, bell.cool:12 rings, gong.cool:3 rings, gong.cool:6 rings |
          bell.cool   | num ti^mes    | bell.cool:10 times, bell.cool:11 times |
          gong.cool   | $be^ll;       | bell.cool:2 bell, gong.cool:2 bell, gong.cool:6 bell, lamp.yml:3 bell |
          forest.cool | $forest.wo^lf | forest.cool:5 wolf, gong.cool:10 wolf |
          gong.cool   | wolf.ho^wl    | forest.cool:6 howl, gong.cool:10 howl | gong.cool:11
          """)
  void renameChangesWhatIsCertainAndTellsOfWhatIsNot(
      String file, String piece, String places, String doubt) {
    session.client.messages.clear();
    assertThat(rename(file, piece, "anew")).isEqualTo(places);
    assertThat(session.client.messages)
        .map(message -> message.replaceFirst(".*: ", ""))
        .isEqualTo(doubt == null ? List.of() : List.of(doubt));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bell.cool | this.em^it   | anew  | The core relies on the name 'emit'
          bell.cool | method to^ne | duet  | 'duet' is already in use at gong.cool:9
          bell.cool | num ri^ngs   | total | 'total' is already in use at bell.cool:11
          bell.cool | var to^tal   | endif | 'endif' already means something
          gong.cool | other.ho^wl  | anew  | Several objects have a 'howl'
          lamp.yml  | (wi^ck)      | anew  | is a word of YAML at lamp.yml:5
          """)
  void renameRefusesToBreakCode(String file, String piece, String name, String reason) {
    assertThatThrownBy(() -> rename(file, piece, name)).hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gong.cool | return pass()     | if (this.^      | chime rings emit         | howl lengthof
          gong.cool | return pass()     | $english.li^    | list_of                  | name
          gong.cool | return pass()     | $forest.wolf.^  | howl                     | chime
          gong.cool | return pass()     | $"🔔 {$g^       | gong                     | bell
          gong.cool | return pass()     | player.te^      | tell                     | chime
          gong.cool | return pass()     | var rind; r^    | rind rings random return | ring_cmd
          gong.cool | return pass()     | state ^         | swinging                 | chime
          gong.cool | return pass()     | // this.^       | ''                       | chime
          gong.cool | return pass()     | $"this.^        | ''                       | chime
          gong.cool | rings = 2;        | verb "x" = r^   | ring_cmd                 | rings
          lamp.yml  | this.chime(wick); | this.tr^        | trim_wick                | chime
          lamp.yml  | emoji: 🪔         | desc^           | description              | defaults
          lamp.yml  | guard: wick > 0   | sc^             | score score_if           | state
          lamp.yml  | wick > 0          | wi^             | wick                     | chime
          """)
  void completionOfALineThatDoesNotParse(
      String file, String old, String typed, String offered, String notOffered) {
    Path path = WORLD.resolve(file);
    String text = Session.read(path).replace(old, typed.replace("^", "") + "\n");
    session.client.open(path, text);
    try {
      var params = session.at(new CompletionParams(), file, text, typed + "\n");
      assertThat(await(session.documents.completion(params)).getRight().getItems())
          .map(CompletionItem::getLabel)
          .containsAll(offered.isEmpty() ? List.of() : List.of(offered.split(" ")))
          .doesNotContain(notOffered.split(" "));
    } finally {
      session.client.change(path, Session.read(path));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bell.cool | $bell | name rings "ring" chime tone ring_cmd swinging
          lamp.yml  | lamp  | wick trim_wick flicker
          """)
  void symbolsOfAFile(String file, String object, String members) {
    var params =
        new DocumentSymbolParams(new TextDocumentIdentifier(Client.address(WORLD.resolve(file))));
    DocumentSymbol symbol = await(session.documents.documentSymbol(params)).get(0).getRight();
    assertThat(symbol.getName()).isEqualTo(object);
    assertThat(symbol.getChildren())
        .map(DocumentSymbol::getName)
        .containsExactly(members.split(" "));
  }

  @Test
  void symbolsOfTheFolder() {
    var found =
        await(
            session.client.server.getWorkspaceService().symbol(new WorkspaceSymbolParams("HOWL")));
    // The reply does not say which of its two forms it has, and they read alike.
    assertThat(found.get().toString()).contains("$forest.wolf", "$wind").doesNotContain("$gong");
  }
}
