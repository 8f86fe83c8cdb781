package permafrost.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.lang.SourceText;
import permafrost.source.FileProblems;

/**
 * One {@code name = value} line of a file. Java's own {@code Properties} would not do: it keeps
 * only the last of a repeated name, takes backslashes for escapes, and knows no line numbers.
 */
public record Setting(Path file, int line, String name, String value) {
  private static final Pattern LINE = Pattern.compile("([^\\s=:]*)\\s*[=:]?(.*)", Pattern.DOTALL);

  public static List<Setting> readAll(Path file) {
    List<String> lines = textOf(file).lines().toList();
    List<Setting> settings = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String text = lines.get(i).strip();
      Matcher parts = LINE.matcher(text);
      if (text.isEmpty() || text.startsWith("#") || text.startsWith("!") || !parts.matches()) {
        continue;
      }
      Setting setting = new Setting(file, i + 1, parts.group(1), parts.group(2).strip());
      // UTF-16 without a byte-order mark shows only by its zero bytes.
      if (SystemText.isMangled(text) || text.indexOf('\0') >= 0) {
        throw setting.mistake("this is not UTF-8 text; save the file as UTF-8.");
      }
      settings.add(setting);
    }
    return settings;
  }

  private static String textOf(Path file) {
    try {
      return new SourceText(file.toString(), new String(Files.readAllBytes(file), UTF_8)).text();
    } catch (IOException e) {
      throw new SetupException("Cannot read " + file + ": " + FileProblems.describe(e) + ".");
    }
  }

  public SetupException mistake(String problem) {
    return new SetupException(file + ":" + line + ": " + problem);
  }
}
