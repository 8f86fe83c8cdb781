package permafrost.server.logs;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Rolls {@code x.log} to {@code x.log.1} and so on. Logback's own policies read the whole path as a
 * pattern, and so fail in a folder whose name has a bracket or a percent sign.
 */
final class NumberedFiles extends RollingPolicyBase {
  private static final int OLD_FILES = 5;

  private final Path active;

  NumberedFiles(Path active) {
    this.active = active;
  }

  @Override
  public String getActiveFileName() {
    return active.toString();
  }

  @Override
  public void rollover() {
    try {
      for (int age = OLD_FILES - 1; age >= 0; age--) {
        if (Files.exists(fileOf(age))) {
          Files.move(fileOf(age), fileOf(age + 1), REPLACE_EXISTING);
        }
      }
    } catch (IOException e) {
      throw new RolloverFailure("Cannot roll " + active + " over", e);
    }
  }

  private Path fileOf(int age) {
    return age == 0 ? active : active.resolveSibling(active.getFileName() + "." + age);
  }
}
