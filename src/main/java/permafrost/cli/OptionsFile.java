package permafrost.cli;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import permafrost.engine.Budgets;
import permafrost.lang.Suggestions;
import permafrost.server.ServerOptions;
import permafrost.server.Setting;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The options of {@code serve} that stand in its data folder. The command line wins. */
final class OptionsFile {
  private static final String NAME = "permafrost.properties";

  private OptionsFile() {}

  static Budgets budgetsIn(Path data) {
    if (!Files.exists(data.resolve(NAME), LinkOption.NOFOLLOW_LINKS)) {
      return Budgets.STANDARD;
    }
    return optionsIn(data).game().budgets();
  }

  /** The options of a server in this folder that is given no others. */
  static ServerOptions optionsIn(Path data) {
    ServerOptions given = new ServerOptions();
    ParseResult commandLine = new CommandLine(given).parseArgs("--data=" + data);
    return merge(given, commandLine);
  }

  static ServerOptions merge(ServerOptions given, ParseResult commandLine) {
    Path file = given.data.resolve(NAME);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return given;
    }
    List<String> arguments = new ArrayList<>();
    for (OptionSpec option : commandLine.matchedOptionsSet()) {
      option.originalStringValues().forEach(value -> arguments.add(argument(option, value)));
    }
    Map<String, Setting> firsts = new HashMap<>();
    for (Setting setting : Setting.readAll(file)) {
      OptionSpec option = optionFor(setting, commandLine.commandSpec());
      String argument = checkedArgument(option, setting);
      Setting first = option.isMultiValue() ? null : firsts.put(option.longestName(), setting);
      if (first != null && !first.value().equals(setting.value())) {
        throw setting.mistake(
            "'%s' takes one value, and line %s has given it another."
                .formatted(setting.name(), first.line()));
      } else if (first == null && !commandLine.hasMatchedOption(option)) {
        arguments.add(argument);
      }
    }
    return ServerOptions.parse(arguments.toArray(String[]::new));
  }

  /** The setting as it would stand on the command line. Parsing it alone ties a mistake to it. */
  private static String checkedArgument(OptionSpec option, Setting setting) {
    try {
      String argument = argument(option, valueOf(option, setting));
      ServerOptions.parse(argument);
      return argument;
    } catch (ParameterException e) {
      throw setting.mistake(String.valueOf(e.getMessage()));
    } catch (InvalidPathException e) {
      throw setting.mistake(Complaints.aboutFailure(e));
    }
  }

  private static String valueOf(OptionSpec option, Setting setting) {
    String value = setting.value();
    if (option.type() == Path.class && !value.isEmpty()) {
      return setting.file().resolveSibling(value).toString();
    } else if (!value.isEmpty() || option.type() == String.class) {
      return value;
    }
    String hint = option.type() == boolean.class ? ": true or false." : ".";
    throw setting.mistake("'" + setting.name() + "' needs a value" + hint);
  }

  private static String argument(OptionSpec option, String value) {
    return option.longestName() + "=" + value;
  }

  private static OptionSpec optionFor(Setting setting, CommandSpec serve) {
    List<String> names =
        serve.options().stream()
            .map(option -> option.longestName().substring("--".length()))
            .filter(name -> !name.equals("data") && !name.equals("help"))
            .toList();
    String name = setting.name().toLowerCase(Locale.ROOT).replaceFirst("^--", "");
    if (!names.contains(name)) {
      String hint = Suggestions.hint(name, names);
      throw setting.mistake(
          "'" + setting.name() + "' is no option here" + (hint == null ? "." : "; " + hint));
    }
    return serve.findOption("--" + name);
  }
}
