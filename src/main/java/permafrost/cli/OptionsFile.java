package permafrost.cli;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TreeSet;
import permafrost.lang.SourceText;
import permafrost.lang.Suggestions;
import permafrost.server.ServerOptions;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The options of {@code serve} that stand in its data folder. The command line wins. */
final class OptionsFile {
  private static final String NAME = "permafrost.properties";

  private OptionsFile() {}

  static ServerOptions merge(ServerOptions given, ParseResult commandLine) throws IOException {
    Path file = given.data.resolve(NAME);
    if (!Files.exists(file)) {
      return given;
    }
    List<String> arguments = new ArrayList<>();
    for (OptionSpec option : commandLine.matchedOptionsSet()) {
      option.originalStringValues().forEach(v -> arguments.add(argument(option, v)));
    }
    try {
      Properties properties = new Properties();
      properties.load(new StringReader(new SourceText(NAME, Files.readString(file)).text()));
      for (String key : new TreeSet<>(properties.stringPropertyNames())) {
        OptionSpec option = optionFor(key, commandLine.commandSpec());
        String value = properties.getProperty(key).strip();
        if (!commandLine.hasMatchedOption(option)) {
          boolean isPath = option.type() == Path.class;
          arguments.add(argument(option, isPath ? given.data.resolve(value).toString() : value));
        }
      }
      return ServerOptions.parse(arguments.toArray(String[]::new));
    } catch (ParameterException | IllegalArgumentException e) {
      throw new CommandFailure(file + ": " + e.getMessage());
    } catch (CharacterCodingException e) {
      throw new CommandFailure(file + " is not UTF-8 text.");
    }
  }

  private static String argument(OptionSpec option, String value) {
    return option.longestName() + "=" + value;
  }

  private static OptionSpec optionFor(String key, CommandSpec serve) {
    List<String> keys =
        serve.options().stream()
            .map(option -> option.longestName().substring("--".length()))
            .filter(name -> !name.equals("data") && !name.equals("help"))
            .toList();
    String name = key.toLowerCase(Locale.ROOT).replaceFirst("^--", "");
    if (!keys.contains(name)) {
      String hint = Suggestions.hint(name, keys);
      throw new IllegalArgumentException(
          "'" + key + "' is no option here" + (hint == null ? "." : "; " + hint));
    }
    return serve.findOption("--" + name);
  }
}
