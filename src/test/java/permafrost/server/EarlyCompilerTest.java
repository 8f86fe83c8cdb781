package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.server.EarlyCompiler.BUSY_CONNECTIONS;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import permafrost.source.Workshop;
import permafrost.world.Routine;

class EarlyCompilerTest {
  private final Workshop shop = Workshop.withPlayers();
  private final EarlyCompiler compiler = new EarlyCompiler(shop.machine.vm());

  @Test
  void aBusyWorldHasItsWizardsMethodsCompiled() {
    loadLamp();
    compileAll(BUSY_CONNECTIONS);
    assertThat(compiledOf("lamp")).containsExactly("light");
  }

  @Test
  void aQuietWorldHasNone() {
    loadLamp();
    compileAll(BUSY_CONNECTIONS - 1);
    assertThat(compiledOf("lamp")).isEmpty();
  }

  @Test
  void theSourceThatIsCompiledIsBounded() {
    String comment = "x".repeat(EarlyCompiler.MAX_CHARACTERS / 20);
    for (int i = 0; i < 30; i++) {
      shop.load("object $book%d method read /* %s */ endmethod endobject".formatted(i, comment));
    }
    compileAll(BUSY_CONNECTIONS);
    assertThat(compiledOf("book0")).containsExactly("read");
    assertThat(compiledOf("book29")).isEmpty();
  }

  private void loadLamp() {
    shop.load(
        """
        object $lamp
          method light return 1; endmethod
          author $ann method polish return 2; endmethod
        endobject
        """);
  }

  private void compileAll(int connections) {
    while (compiler.compileNext(connections)) {}
  }

  private List<String> compiledOf(String name) {
    Stream<Routine> routines = shop.world.named(name).members().routines();
    return routines.filter(routine -> routine.compiled() != null).map(Routine::name).toList();
  }
}
