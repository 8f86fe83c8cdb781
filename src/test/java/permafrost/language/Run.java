package permafrost.language;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import permafrost.cli.Main;

/** What the {@code run} command printed for one source file. */
record Run(List<String> out, List<String> err) {
  static Run of(Path folder, String fileName, String source) throws IOException {
    Path file = Files.writeString(folder.resolve(fileName), source);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Main.execute(new PrintWriter(out), new PrintWriter(err), "run", file.toString());
    return new Run(
        out.toString().lines().toList(),
        err.toString().replace(folder + File.separator, "").lines().toList());
  }

  String result() {
    return out.get(out.size() - 1);
  }

  List<String> echoed() {
    return out.subList(0, out.size() - 1);
  }
}
