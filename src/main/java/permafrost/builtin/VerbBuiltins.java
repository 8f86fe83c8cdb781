package permafrost.builtin;

import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_VERBNF;

import java.util.List;
import java.util.Objects;
import permafrost.command.Dispatcher;
import permafrost.command.Line;
import permafrost.command.VerbPattern;
import permafrost.lang.Names;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.Verb;
import permafrost.world.WorldObject;

/** Verbs and commands. */
public final class VerbBuiltins {
  private VerbBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the verbs that `this` or `object` defines itself, in order, each as
          `{names, prepositions, method}`.
          > verbs(create(#0)) => {}
          """)
  public static CoolList verbs(Frame frame) {
    return verbs(frame.slice(), frame.self());
  }

  @Builtin
  public static CoolList verbs(Slice slice, WorldObject object) {
    slice.charge((long) Ticks.LIST_VERB * object.members().verbs().size());
    return Description.list(
        slice,
        object.members().verbs(),
        verb -> CoolList.of(verb.names(), verb.prepositions(), verb.method()));
  }

  @Builtin(
      doc =
          """
          Like `verbs`, with the inherited ones too, in the order in which they are tried.
          > all_verbs(create({})) => {}
          """)
  public static CoolList allVerbs(Slice slice, WorldObject object) {
    CoolList all = verbs(slice, object);
    for (WorldObject ancestor : object.kind().ancestors()) {
      slice.charge(1);
      all = all.concat(verbs(slice, ancestor));
    }
    return all;
  }

  @Builtin(
      doc =
          """
          Binds words to a method of `this` or `object`, which the authority must control. Give ""
          for no prepositions.
          > {add_verb("hit", "with", "hit_cmd"), verbs()} => {0, {{"hit", "with", "hit_cmd"}}}
          """)
  public static void addVerb(Frame frame, String names, String prepositions, String method) {
    addVerb(frame, frame.self(), names, prepositions, method);
  }

  @Builtin
  public static void addVerb(
      Frame frame, WorldObject object, String names, String prepositions, String method) {
    frame.requireControl(object);
    if (!Names.isWellFormed(method) || Names.isReserved(method)) {
      throw new CoolError(E_RANGE, Values.describe(method) + " cannot name a method");
    }
    Verb verb = new Verb(names, prepositions, method, frame.authority().authorOn(object));
    MethodBuiltins.edit(frame, object, members -> members.addVerb(verb));
  }

  @Builtin(
      doc =
          """
          Removes the first verb of `this` or a controlled `object` that `word` matches, or whose
          position from 0 is the number in `word`. With an object, `word` may be a num, which is
          only a position.
          > rm_verb("nothing") raises E_VERBNF
          """)
  public static void rmVerb(Frame frame, String word) {
    rmVerb(frame, frame.self(), word);
  }

  @Builtin
  public static void rmVerb(Frame frame, WorldObject object, Object word) {
    if (!(word instanceof Long) && !Strings.is(word)) {
      throw Costs.wrongType("rm_verb", "a str or num", word);
    }
    frame.requireControl(object);
    String text = word.toString();
    List<Verb> verbs = object.members().verbs();
    for (int i = 0; i < verbs.size(); i++) {
      if (text.equals(String.valueOf(i))
          || (Strings.is(word) && verbMatches(frame.slice(), verbs.get(i).names(), text))) {
        int position = i;
        MethodBuiltins.edit(frame, object, members -> members.verbs().remove(position));
        return;
      }
    }
    throw new CoolError(E_VERBNF, object + " has no verb for " + Values.describe(word));
  }

  @Builtin(
      doc =
          """
          Returns 1 if a typed word matches one of a verb's names.
          > {verb_matches("inv*entory i", "INVE"), verb_matches("inv*entory i", "in")} => {1, 0}
          """)
  public static boolean verbMatches(Slice slice, String names, String word) {
    slice.charge(10L + 2L * names.length() + word.length() / 4);
    return VerbPattern.matches(names, word);
  }

  @Builtin(
      doc =
          """
          Splits a line as the dispatcher does: at blanks, with double quotes grouping.
          > split_words("put \\"red box\\" down") => {"put", "red box", "down"}
          """)
  public static CoolList splitWords(Slice slice, String line) {
    slice.charge(2L * line.length());
    return CoolList.of(Line.ofText(line).words());
  }

  @Builtin(
      doc =
          """
          Runs a command as if `actor` had typed it, which the authority must control. Returns 1 if
          a verb handled it. Each verb runs under a savepoint, and one that waits goes on as a task
          of its own.
          > perform(create({}), "dance") => 0
          """)
  public static boolean perform(
      Frame frame, Dispatcher dispatcher, WorldObject actor, String line) {
    frame.requireControl(actor);
    return dispatcher.perform(frame, actor, line);
  }

  @Builtin(
      doc =
          """
          Returns the first word of the command that started the task, as typed, or "" if none did.
          > typed_verb() => ""
          """)
  public static String typedVerb(Slice slice) {
    return slice.command().verb();
  }

  @Builtin(
      doc =
          """
          Returns the object whose verb an actor's latest command reached, or #-1.
          > typed_at(#0) => #-1
          """)
  public static ObjId typedAt(Dispatcher dispatcher, WorldObject actor) {
    return Objects.requireNonNullElse(dispatcher.typedAt(actor), ObjId.NOTHING);
  }
}
