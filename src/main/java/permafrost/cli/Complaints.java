package permafrost.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import permafrost.lang.Suggestions;
import permafrost.server.SystemText;
import permafrost.source.FileProblems;
import permafrost.value.Literals;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What a user reads when a command was mistyped or has failed. It is never a stack trace. */
final class Complaints {
  /** A mistyped command may put the password of a broker among the words that are quoted. */
  private static final Pattern LOGIN_IN_URL = Pattern.compile("://\\S*:\\S*@");

  private Complaints() {}

  /** Whole lines: the mistake, and where to look next. */
  static String aboutUsage(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    String mistake =
        wrong instanceof UnmatchedArgumentException unknown
            ? aboutUnknownWord(unknown)
            : wrong.getMessage();
    mistake = LOGIN_IN_URL.matcher(String.valueOf(mistake)).replaceAll("://...@");
    if (command.getParent() == null) {
      return "%s%n%s".formatted(mistake, command.getUsageMessage());
    }
    return "%s%nTry '%s --help'.%n".formatted(mistake, command.getCommandSpec().qualifiedName());
  }

  private static String aboutUnknownWord(UnmatchedArgumentException unknown) {
    CommandLine command = unknown.getCommandLine();
    String word = unknown.getUnmatched().get(0);
    if (unknown.isUnknownOption()) {
      String name = word.split("=", 2)[0];
      return noSuch("option", name, List.copyOf(command.getCommandSpec().optionsMap().keySet()));
    } else if (command.getParent() == null) {
      return noSuch("command", word, List.copyOf(command.getSubcommands().keySet()));
    }
    return "Unexpected argument '" + word + "'.";
  }

  private static String noSuch(String kind, String word, List<String> known) {
    List<String> completions = known.stream().filter(name -> name.startsWith(word)).toList();
    String hint =
        completions.size() == 1
            ? "did you mean '" + completions.get(0) + "'?"
            : Suggestions.hint(word, known);
    return "There is no " + kind + " '" + word + "'" + (hint == null ? "." : "; " + hint);
  }

  /** One sentence. The message of each of Permafrost's own exceptions is written to be that. */
  static String aboutFailure(Throwable thrown) {
    if (OutOfMemory.isCauseOf(thrown)) {
      return OutOfMemory.SENTENCE;
    } else if (thrown instanceof IOException problem) {
      return FileProblems.describe(problem);
    } else if (thrown instanceof UncheckedIOException && thrown.getCause() != null) {
      return aboutFailure(thrown.getCause());
    } else if (thrown instanceof InvalidPathException wrong) {
      return aboutPath(wrong);
    } else if (thrown.getClass().getName().startsWith("permafrost.")) {
      return String.valueOf(thrown.getMessage());
    }
    return "a fault in Permafrost itself, which is worth reporting: " + thrown + keepTrace(thrown);
  }

  private static String aboutPath(InvalidPathException wrong) {
    String name = "the file name " + Literals.print(wrong.getInput());
    return wrong.getReason().contains("unmappable")
        ? SystemText.explain(name)
        : name + " cannot be used: " + wrong.getReason() + ".";
  }

  /** Not in the data folder, which a command may lack, or have promised only to read. */
  private static String keepTrace(Throwable fault) {
    try {
      Path file = Files.createTempFile("permafrost-fault-", ".log");
      try (PrintWriter trace = new PrintWriter(Files.newBufferedWriter(file))) {
        fault.printStackTrace(trace);
      }
      return "; the details are in " + file;
    } catch (IOException problem) {
      return "; the details could not be kept: " + FileProblems.describe(problem);
    }
  }
}
