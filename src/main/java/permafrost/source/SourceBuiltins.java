package permafrost.source;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_MESSAGE;
import static permafrost.value.ErrorCode.E_METHODNF;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import permafrost.lang.Diagnostic;
import permafrost.lang.Diagnostics;
import permafrost.lang.Member;
import permafrost.lang.Names;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.task.PlayerOutput;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.Role;
import permafrost.world.WorldObject;

/** The built-ins that turn text into code. */
public final class SourceBuiltins {
  /** How many times an edit goes over the whole object. */
  private static final int PASSES_PER_EDIT = 4;

  private SourceBuiltins() {}

  @Builtin(
      doc =
          """
          With three arguments, adds or replaces the method `name` of an object, given its body. With
          one, replaces the parents, verbs, methods and states of each existing object that the text
          declares; variables keep their values. Returns the number of errors, which it shows to
          `this`; if there are any, nothing changes. Needs a programmer who controls the objects.
          > compile(this, "twice", "return args[1] * 2;") + this.twice(21) => 42
          > compile(this, "no good", "") raises E_METHODNF
          """)
  public static long compile(
      Frame frame, PlayerOutput output, WorldObject object, String name, String code) {
    requireProgrammerOf(frame, object);
    if (!Names.isWellFormed(name) || Names.isReserved(name)) {
      throw new CoolError(E_METHODNF, "compile: that cannot be the name of a method");
    }
    Diagnostics diagnostics = paidFor(frame.slice(), object + "." + name, code);
    install(frame, Mode.ADD, SourceFile.of(object, diagnostics, Parser.method(name, diagnostics)));
    return showErrors(frame, output, diagnostics);
  }

  @Builtin
  public static long compile(Frame frame, PlayerOutput output, String code) {
    frame.requireRole(Role.PROGRAMMER);
    Diagnostics diagnostics = paidFor(frame.slice(), "compile", code);
    SourceFile file = SourceFile.parse("", diagnostics);
    NameResolver names = new NameResolver(frame.world(), 0);
    for (ObjectOutline outline : file.objects) {
      ObjId object = names.find(outline.name());
      if (object != null) {
        requireProgrammerOf(frame, frame.world().get(object));
      }
    }
    install(frame, Mode.REPLACE, file);
    return showErrors(frame, output, diagnostics);
  }

  @Builtin
  public static long compile(Object first, Object second) {
    throw new CoolError(E_RANGE, "compile: give the code alone, or an object, a name and the code");
  }

  private static long showErrors(Frame frame, PlayerOutput output, Diagnostics diagnostics) {
    for (String line : diagnostics.render()) {
      output.send(frame.slice(), frame.self(), line, true);
    }
    return diagnostics.errorCount();
  }

  @Builtin(
      doc =
          """
          Adds or replaces the parents, variables, verbs, methods and states that the text gives, as
          inside `object ... endobject`: all of them or none. Returns `{}`, or the lines that report
          its errors. If there are only warnings, it shows them to `this`. Needs a programmer who
          controls the object.
          > program_object(this, "num n = 2; method f return n; endmethod") => {}
          """)
  public static CoolList programObject(
      Frame frame, PlayerOutput output, WorldObject object, String text) {
    requireProgrammerOf(frame, object);
    String name = frame.world().nameOf(object);
    Diagnostics diagnostics = paidFor(frame.slice(), name, text);
    install(frame, Mode.ADD, SourceFile.of(object, diagnostics, Parser.members(diagnostics)));
    if (diagnostics.hasErrors()) {
      return report(diagnostics, name + " is unchanged");
    }
    showErrors(frame, output, diagnostics);
    return CoolList.EMPTY;
  }

  @Builtin(
      doc =
          """
          Saves an editor's `text`, which has members as for `program_object`. `base` is that text
          as it was opened or last saved, or "". Only what differs between the two is added, changed
          or removed. A member that the object has changed too is a conflict, unless the list
          `overwrite` names it. After an error or a conflict nothing changes. Returns a map of:
          `saved`; `conflicts`, a list of members such as "method ring"; `removed`, a map from each
          such member to its last value, or 0 if it is no variable; `diagnostics`, as
          `eval_diagnostics` gives them; and `report`, the lines that show those.
          > save_source(this, "num n = 2;", "", {})["saved"] => 1
          """)
  public static CoolMap saveSource(
      Frame frame, WorldObject object, String text, String base, CoolList overwrite) {
    requireProgrammerOf(frame, object);
    Slice slice = frame.slice();
    slice.charge(Values.size(overwrite));
    Set<String> overwritten = new HashSet<>();
    for (Object key : overwrite) {
      if (!Strings.is(key)) {
        throw new CoolError(
            E_ARGTYPE, "save_source: a member is a str, got " + Values.describe(key));
      }
      overwritten.add(Strings.fold(key.toString()));
    }
    String name = frame.world().nameOf(object);
    Diagnostics diagnostics = paidFor(slice, name, text);
    var installer = new Installer(slice.vm(), Mode.ADD, frame.authority(), List.of());
    var edit =
        new EditedObject(installer, object, diagnostics, paidFor(slice, name, base), overwritten);
    installer.add(edit);
    installer.install(Collections.emptyIterator());

    boolean isSaved = !diagnostics.hasErrors() && edit.conflicts.isEmpty();
    var removed = CoolMap.builder();
    for (Part part : isSaved ? edit.removed : List.<Part>of()) {
      removed.put(Strings.of(part.key()), part instanceof Part.Field field ? field.value() : 0L);
    }
    return CoolMap.builder()
        .put("saved", Values.of(isSaved))
        .put("conflicts", lines(edit.conflicts))
        .put("removed", removed.build())
        .put("diagnostics", describe(diagnostics))
        .put("report", report(diagnostics, name + " is unchanged"))
        .build();
  }

  @Builtin(
      doc =
          """
          Runs an expression or statements, with the programmer whose authority this is as `this`, and
          returns the value. The code may wait. Raises E_MESSAGE if it has mistakes.
          > eval("1 + 2") => 3
          > eval("var n = 6; return n * 7;") => 42
          > eval("1 +") raises E_MESSAGE
          """)
  public static Object eval(Frame frame, String text) {
    Diagnostics diagnostics = toEvaluate(frame, text);
    Evaluation evaluation = Evaluation.check(frame.slice().vm(), frame.authority(), diagnostics);
    if (diagnostics.hasErrors()) {
      throw new CoolError(E_MESSAGE, diagnostics.render().get(0));
    }
    frame.slice().charge(Ticks.EVALUATE);
    return frame.tailCall(evaluation.routine(), frame.authority());
  }

  @Builtin(
      doc =
          """
          Returns `{}` if `eval` would take the text, or else the lines that report its mistakes. It
          runs nothing.
          > eval_mistakes("1 / 0") => {}
          > eval_mistakes("nonsense")[1] => "eval:1:1: error: no variable named 'nonsense'"
          """)
  public static CoolList evalMistakes(Frame frame, String text) {
    Diagnostics diagnostics = checkedForEval(frame, text);
    return diagnostics.hasErrors() ? report(diagnostics, "nothing was run") : CoolList.EMPTY;
  }

  @Builtin(
      doc =
          """
          Returns the errors and warnings of a text for `eval`, and runs nothing. Each is a map of
          `severity` ("error" or "warning"), `message`, `hint` (or ""), the `line` and `column` at
          which it starts, and the `end_line` and `end_column` just after it. All count from 1.
          > eval_diagnostics("1 + nonsense")[1]["column"] => 5
          """)
  public static CoolList evalDiagnostics(Frame frame, String text) {
    return describe(checkedForEval(frame, text));
  }

  private static Diagnostics checkedForEval(Frame frame, String text) {
    Diagnostics diagnostics = toEvaluate(frame, text);
    Evaluation.check(frame.slice().vm(), frame.authority(), diagnostics);
    return diagnostics;
  }

  private static Diagnostics toEvaluate(Frame frame, String text) {
    frame.requireRole(Role.PROGRAMMER);
    return paidFor(frame.slice(), "eval", text);
  }

  @Builtin(
      doc =
          """
          Returns `{kind, name}` for each method, state and variable that `program_object` would
          take from the text, as far as it can be read.
          > declared_members("num n; method f endmethod") => {{"variable", "n"}, {"method", "f"}}
          """)
  public static CoolList declaredMembers(Slice slice, String text) {
    var declared = CoolList.builder();
    for (Member member : Parser.members(paidFor(slice, "text", text)).members()) {
      if (member instanceof Member.Routine routine) {
        declared.add(CoolList.of(routine.isState() ? "state" : "method", routine.name().text()));
      } else if (member instanceof Member.Variable variable) {
        declared.add(CoolList.of("variable", variable.name().text()));
      }
    }
    return declared.build();
  }

  @Builtin(
      doc =
          """
          Returns the verbs that `program_object` would take from the text, in the form of `verbs`.
          > declared_verbs("verb \\"ring\\" = ring_cmd;") => {{"ring", "", "ring_cmd"}}
          """)
  public static CoolList declaredVerbs(Slice slice, String text) {
    var declared = CoolList.builder();
    for (Member member : Parser.members(paidFor(slice, "text", text)).members()) {
      if (member instanceof Member.Verb verb) {
        declared.add(lines(List.of(verb.names(), verb.prepositions(), verb.method().text())));
      }
    }
    return declared.build();
  }

  /** Also pays for an edit, which goes over the whole object. */
  public static void requireProgrammerOf(Frame frame, WorldObject object) {
    frame.requireRole(Role.PROGRAMMER);
    frame.requireControl(object);
    frame.slice().charge(PASSES_PER_EDIT * Definition.ticksFor(object.state()));
  }

  private static Diagnostics paidFor(Slice slice, String name, String text) {
    slice.charge(Parser.ticksFor(text));
    return new Diagnostics(new SourceText(name, text));
  }

  private static void install(Frame frame, Mode mode, SourceFile text) {
    new Installer(frame.slice().vm(), mode, frame.authority(), List.of()).install(text);
  }

  private static CoolList report(Diagnostics diagnostics, String outcome) {
    List<String> lines = new ArrayList<>(diagnostics.render());
    if (diagnostics.hasErrors()) {
      lines.add(diagnostics.summary() + "; " + outcome + ".");
    }
    return lines(lines);
  }

  private static CoolList describe(Diagnostics diagnostics) {
    return CoolList.of(diagnostics.all().stream().map(Diagnostic::toValue).toArray());
  }

  /** Lines of text as a COOL list. */
  public static CoolList lines(List<String> lines) {
    return CoolList.of(lines.stream().map(Strings::of).toArray());
  }
}
