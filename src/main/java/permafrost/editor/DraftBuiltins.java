package permafrost.editor;

import static permafrost.value.ErrorCode.E_RANGE;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import permafrost.analysis.Analysis;
import permafrost.analysis.Mention;
import permafrost.analysis.Symbol;
import permafrost.lang.Diagnostic;
import permafrost.lang.Diagnostics;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.source.Installer;
import permafrost.source.Mode;
import permafrost.source.SourceBuiltins;
import permafrost.source.SourceFile;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.world.Role;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/** The built-ins that answer an editor's questions about a text which has not been saved. */
public final class DraftBuiltins {
  private record Draft(Analysis analysis, Outline outline, Diagnostics diagnostics) {}

  private DraftBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the errors and warnings that `program_object` would find in a text, as
          `eval_diagnostics` gives them, and changes nothing. Needs a programmer who controls the
          object.
          > draft_diagnostics(this, "method f this.zzz(); endmethod")[1]["column"] => 15
          """)
  public static CoolList draftDiagnostics(Frame frame, WorldObject object, String text) {
    frame.requireControl(object);
    return ask(
        frame,
        object,
        text,
        draft ->
            CoolList.of(draft.diagnostics().all().stream().map(Diagnostic::toValue).toArray()));
  }

  @Builtin(
      doc =
          """
          Returns the names that could complete the word before a `line` and `column` of a text for
          `program_object`, which may have mistakes. Both count from 1, and columns count
          characters. Each is a map of `kind` ("object", "method", "state", "variable", "local",
          "function" or "keyword"), `name`, `heading`, `doc` and `object`: the one that defines it
          or that it names, or #-1. Needs a programmer, and an object that is controlled or
          published.
          > draft_completions(this, "num zebras; method f zeb", 1, 25)[1]["heading"] => "num zebras"
          """)
  public static CoolList draftCompletions(
      Frame frame, WorldObject object, String text, long line, long column) {
    return ask(
        frame,
        object,
        text,
        draft -> {
          int offset = offset(draft.outline().source(), line, column);
          Collection<Description> names = Completions.at(draft.analysis(), draft.outline(), offset);
          return CoolList.of(names.stream().map(name -> describe(name).build()).toArray());
        });
  }

  @Builtin(
      doc =
          """
          Returns what the name at a `line` and `column` of a text stands for: what to show on
          hover, and where it is defined. There are several if its receiver is unknown. Each is a
          map as from `draft_completions`, with the `line` and `column` at which the text declares
          it, or 0 for both. `list_members` then gives it by its `object`, `kind` and `name`.
          > draft_definitions(this, "num n; method f n; endmethod", 1, 17)[1]["column"] => 5
          """)
  public static CoolList draftDefinitions(
      Frame frame, WorldObject object, String text, long line, long column) {
    return ask(
        frame,
        object,
        text,
        draft -> {
          Outline outline = draft.outline();
          Mention mention = outline.mentionAt(offset(outline.source(), line, column));
          List<Symbol> symbols =
              mention == null ? List.of() : draft.analysis().definitionsOf(mention);
          return CoolList.of(symbols.stream().map(symbol -> define(draft, symbol)).toArray());
        });
  }

  /** Installs a text, so that its own members are known, for as long as it takes to answer. */
  private static CoolList ask(
      Frame frame, WorldObject object, String text, Function<Draft, CoolList> question) {
    frame.requireRole(Role.PROGRAMMER);
    frame.requireReadable(object);
    frame.slice().charge(Parser.ticksFor(text) + (long) Ticks.COMPILE_CHARACTER * text.length());
    Diagnostics diagnostics = new Diagnostics(new SourceText("", text));
    ObjectDeclaration members = Parser.members(diagnostics);
    Transaction transaction = frame.world().transaction();
    Transaction.Savepoint savepoint = transaction.savepoint();
    try {
      if (frame.authority().controls(object)) {
        SourceBuiltins.requireProgrammerOf(frame, object);
        new Installer(frame.slice().vm(), Mode.ADD, frame.authority(), List.of())
            .keepingMistakes()
            .install(SourceFile.of(object, diagnostics, members));
      }
      Analysis analysis = new Analysis(frame.slice().vm(), frame.authority());
      Outline outline = CoolOutliner.ofMembers(analysis, diagnostics.source(), object, members);
      CoolList answer = question.apply(new Draft(analysis, outline, diagnostics));
      return (CoolList) frame.slice().checked(answer);
    } finally {
      transaction.rollback(savepoint);
    }
  }

  /** A column past the end of its line stands for that end, as in any editor. */
  private static int offset(SourceText source, long line, long column) {
    if (line < 1 || line > source.line(source.text().length()) || column < 1) {
      throw new CoolError(E_RANGE, "the text has no line " + line + " with a column " + column);
    }
    Span span = source.lineSpan((int) line);
    int length = source.text().codePointCount(span.start(), span.end());
    return source.text().offsetByCodePoints(span.start(), (int) Math.min(column - 1, length));
  }

  private static CoolMap define(Draft draft, Symbol symbol) {
    SourceText source = draft.outline().source();
    List<Mention> declarations = draft.outline().declarationsOf(draft.analysis(), symbol);
    int offset = declarations.isEmpty() ? -1 : declarations.get(0).name().span().start();
    return describe(Description.of(draft.analysis(), symbol))
        .put("line", offset < 0 ? 0L : source.line(offset))
        .put("column", offset < 0 ? 0L : source.column(offset))
        .build();
  }

  private static CoolMap.Builder describe(Description description) {
    WorldObject object = description.object();
    return CoolMap.builder()
        .put("kind", Strings.fold(description.sort().name()))
        .put("name", Strings.of(description.name()))
        .put("heading", Strings.of(description.heading()))
        .put("doc", Strings.of(description.doc()))
        .put("object", object == null ? ObjId.NOTHING : object);
  }
}
