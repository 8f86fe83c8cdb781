package permafrost.language;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A test of the language: COOL, with what it should do in its comments.
 *
 * <pre>
 * echo("hi");  // expect: hi              the next line that is echoed
 * 1 + 1;       // expect => 2             the value of this line's expression
 * 1 / 0;       // expect E_DIV: MESSAGE   this line raises the error; the script goes on
 * //! TEXT                                the next line of diagnostics or of a traceback
 * </pre>
 *
 * Statements after the last object, or with no object, become its {@code main}. Lines keep their
 * numbers.
 */
record Script(String program, List<String> expectedEchoes, List<String> expectedErrors) {
  private static final Pattern EXPECTATION =
      Pattern.compile(
          "(?<code>.*?)\\s*// expect(?::| (?<value>=>)| (?<error>E_\\w+):) ?(?<text>.*)");
  private static final String ERROR_OUTPUT = "//!";
  private static final String CATCH =
      "try %s catch code_, text_ (any) echo($\"line %d: {toliteral(code_)}: {text_}\"); endtry";

  static Script parse(String text) {
    List<String> program = new ArrayList<>();
    List<String> echoes = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    for (String line : text.lines().toList()) {
      int number = program.size() + 1;
      Matcher expectation = EXPECTATION.matcher(line);
      if (line.startsWith(ERROR_OUTPUT)) {
        errors.add(line.replaceFirst(ERROR_OUTPUT + " ?", ""));
      } else if (!expectation.matches()) {
        if (line.contains("// expect")) {
          throw new IllegalArgumentException("malformed expectation on line " + number);
        }
        program.add(line);
      } else if (expectation.group("value") != null) {
        String expression = expectation.group("code").replaceFirst(";$", "");
        program.add("echo(\"line %d: \" + toliteral(%s));".formatted(number, expression));
        echoes.add("line %d: %s".formatted(number, expectation.group("text")));
      } else if (expectation.group("error") != null) {
        program.add(CATCH.formatted(expectation.group("code"), number));
        echoes.add(
            "line %d: %s: %s"
                .formatted(number, expectation.group("error"), expectation.group("text")));
      } else {
        program.add(line);
        echoes.add(expectation.group("text"));
      }
    }
    return new Script(withMain(program), echoes, errors);
  }

  private static String withMain(List<String> lines) {
    int last = lines.lastIndexOf("endobject");
    boolean hasObjects = lines.stream().anyMatch(line -> line.startsWith("object "));
    if (!hasObjects) {
      lines.set(0, "object #1 method main " + lines.get(0));
      lines.add("endmethod endobject");
    } else if (last >= 0 && last < lines.size() - 1) {
      lines.set(last, "method main");
      lines.add("endmethod endobject");
    }
    return String.join("\n", lines) + "\n";
  }
}
