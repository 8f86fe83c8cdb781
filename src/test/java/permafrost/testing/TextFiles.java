package permafrost.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files that a test gives to the product. */
public final class TextFiles {
  private TextFiles() {}

  /** Makes the file's folders too, and gives its path. */
  public static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
