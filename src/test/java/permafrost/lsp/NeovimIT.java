package permafrost.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.testing.ServerProcess.installed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;

/** The real Neovim, set up by the very lines that the manual gives. */
class NeovimIT {
  private static final Path RESOURCES = Path.of("src/test/resources/lsp").toAbsolutePath();

  @TempDir Path home;

  @Test
  void positionsAreRightAfterEmojiAndCjkText() throws IOException {
    String neovim = installed("nvim");
    Path world = Files.createDirectory(home.resolve("world"));
    try (Stream<Path> files = Files.list(RESOURCES.resolve("world"))) {
      for (Path file : files.toList()) {
        Files.copy(file, world.resolve(file.getFileName()));
      }
    }
    String manual = Files.readString(Path.of("docs/editors.md"));
    Files.writeString(home.resolve("init.lua"), manual.split("```lua", -1)[1].split("```", -1)[0]);

    String script =
        """
        cd '%s' && export HOME="$PWD" PATH="$PWD:$PATH"
        { echo '#!/bin/sh'; printf "'%%s' " exec "$@"; echo '"$@"'; } > permafrost
        chmod +x permafrost && cd world
        exec '%s' --headless -n -i NONE -u ../init.lua -S '%s' < /dev/null
        """
            .formatted(home.toRealPath(), neovim, RESOURCES.resolve("session.lua"));
    try (ServerProcess editor = ServerProcess.shell(script)) {
      editor.awaitExit();
      assertThat(editor.output())
          .containsSubsequence(
              "marked toen $bell has no method 'toen'; did you mean 'tone'?\n",
              "hover method tone\n",
              "references 4\n",
              "completion to\n",
              "renamed player.tell(\"🔔👨‍👩‍👧 鐘の音\", this.timbre(), total);\n",
              "definition emit read-only\n",
              "marked chmie $lamp has no method 'chmie'; did you mean 'chime'?\n",
              "done\n");
    }
  }
}
