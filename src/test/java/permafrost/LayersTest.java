package permafrost;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the packages to their order: each may use only those before it. */
class LayersTest {
  private static final List<String> LAYERS =
      List.of(
          "value",
          "lang",
          "world",
          "vm",
          "task",
          "command",
          "peer",
          "builtin",
          "analysis",
          "sims",
          "source",
          "editor",
          "store",
          "engine",
          "embed",
          "account",
          "net",
          "relay",
          "broker",
          "http",
          "game",
          "server",
          "transcript",
          "lsp",
          "cli",
          "build");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
          .importPackages("permafrost");

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(packagesOf(LAYERS)).check(PRODUCT);
  }

  @Test
  void noLayerUsesALaterOne() {
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packagesOf(LAYERS.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packagesOf(LAYERS.subList(i, i + 1)))
          .check(PRODUCT);
    }
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("permafrost.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theEngineReachesNoFileOrSocket() {
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(LAYERS.subList(0, LAYERS.indexOf("builtin") + 1)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..", "io.netty..")
        .check(PRODUCT);
  }

  private static String[] packagesOf(List<String> layers) {
    return layers.stream().map(layer -> "permafrost." + layer + "..").toArray(String[]::new);
  }
}
