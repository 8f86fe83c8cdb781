package permafrost.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.source.Workshop;

class WorkspaceTest {
  private static final String BANK = "object $bank method pay endmethod endobject";

  @TempDir Path home;

  @Test
  void diagnosticsFollowEditsAndTheDiskIntoFilesThatAreNotOpen() throws Exception {
    Path real = Files.createDirectory(home.resolve("real"));
    Path folder = Files.createSymbolicLink(home.resolve("my world"), real);
    Path bank = Files.writeString(folder.resolve("bank.cool"), BANK);
    String saved = "\uFEFFobject $shop\r\n  method buy \"雪😀\" + $bank.pay; endmethod\r\nendobject";
    Path shop = Files.writeString(folder.resolve("shop.cool"), saved);
    try (Session session = new Session(folder)) {
      Client client = session.client;
      client.open(bank, BANK.replace("pay", "give"));
      assertThat(client.awaitOne(shop, "$bank has no method 'pay'").getRange())
          .isEqualTo(new Range(new Position(1, 27), new Position(1, 30)));

      var closed = new TextDocumentIdentifier(Client.address(bank));
      session.documents.didClose(new DidCloseTextDocumentParams(closed));
      client.awaitDiagnostics(shop, List::isEmpty);

      Files.delete(bank);
      var changes = new DidChangeWatchedFilesParams(List.of());
      client.server.getWorkspaceService().didChangeWatchedFiles(changes);
      client.awaitOne(shop, "nothing is named $bank");

      Path unsaved = folder.resolve("new/vault.cool");
      client.open(unsaved, BANK.replace("pay", "pay oops;"));
      client.awaitOne(unsaved, "no variable named 'oops'");
      client.awaitDiagnostics(shop, List::isEmpty);

      Path yaml = folder.resolve("lamp.yml");
      client.open(yaml, "name: [lamp");
      client.awaitOne(yaml, "invalid YAML");
      assertThat(client.messages).isEmpty();
    }
  }

  @Test
  void anExportIsAWholeWorldWithNoCoreBeneathIt() throws Exception {
    Workshop workshop = Workshop.bare();
    workshop.load(BANK, "object $thing method buy $bank.pay; endmethod endobject");
    String name =
        workshop.export(home).keySet().stream()
            .filter(path -> path.contains("thing"))
            .findAny()
            .orElseThrow();
    Path file = home.resolve(name);
    String text = Files.readString(file);
    try (Session session = new Session(home)) {
      var params = session.at(new DefinitionParams(), name, "$th^ing");
      assertThat(Client.await(session.documents.definition(params)).getLeft())
          .isNotEmpty()
          .allMatch(place -> place.getUri().startsWith(Client.address(home)));

      session.client.open(file, text.replace(".pay", ".pya"));
      session.client.awaitOne(file, "did you mean 'pay'?");
      session.client.change(file, text);
      session.client.awaitDiagnostics(file, List::isEmpty);
    }
  }
}
