package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import permafrost.lang.Diagnostics;
import permafrost.lang.MangledSourceTest;
import permafrost.lang.SourceText;
import permafrost.task.Outcome;
import permafrost.value.ErrorCode;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Past the parser too, mangled source is either refused with diagnostics or runs as COOL. */
class MangledProgramsTest {
  @Provide
  Arbitrary<String> mangled() {
    return MangledSourceTest.mangledSources();
  }

  @Property(seed = "1", tries = 600)
  void noJavaExceptionShowsThrough(@ForAll("mangled") String source) {
    Sandbox sandbox = new Sandbox(new World());
    Diagnostics diagnostics = new Diagnostics(new SourceText("mangled", source));

    List<WorldObject> objects = sandbox.tryToLoad(diagnostics);

    if (diagnostics.hasErrors()) {
      assertThat(diagnostics.render()).isNotEmpty();
      assertThat(sandbox.machine.world().size()).as("objects, with #0").isOne();
    } else if (!objects.isEmpty()
        && sandbox.start(objects.get(objects.size() - 1), "main") instanceof Outcome.Failed end) {
      assertThat(end.failure().code()).isNotEqualTo(ErrorCode.E_INTERNAL);
    }
  }
}
