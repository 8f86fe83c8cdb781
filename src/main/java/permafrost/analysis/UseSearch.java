package permafrost.analysis;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Symbol.ObjectMember;
import permafrost.lang.Diagnostics;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.Names;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.value.Literals;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.world.Routine;
import permafrost.world.Verb;
import permafrost.world.WorldObject;

/**
 * Finds the code that uses a member of an object, which may have been removed. Only a routine that
 * holds the name as a word is parsed.
 */
public final class UseSearch extends CodeSearch {
  /** How many characters before a word are looked at, to tell whether it may be a use. */
  private static final int LOOK_BACK = 200;

  private enum Use {
    NONE,
    POSSIBLE,
    CERTAIN
  }

  private final @Nullable WorldObject object;
  private final Identifier name;
  private final String key;

  /**
   * @param object null to find the uses of that name on any object
   */
  public UseSearch(Analysis analysis, long budget, @Nullable WorldObject object, String name) {
    super(analysis, budget);
    this.object = object;
    this.name = new Identifier(new Span(0, 0), name);
    this.key = Strings.fold(name);
  }

  @Override
  boolean search(Routine routine) {
    List<Span> words = Names.occurrences(routine.source(), key);
    if (words.stream().noneMatch(word -> mayBeUse(routine, word))) {
      return true;
    }
    SourceText source = new SourceText("", routine.source());
    long price =
        Parser.ticksFor(routine.source()) + (long) Ticks.COMPILE_CHARACTER * source.text().length();
    if (isBeyondAnyPage(price)) {
      words.forEach(word -> addLine(routine, source, word.start(), false));
    } else if (afford(price)) {
      searchTree(routine, source);
    } else {
      return false;
    }
    return true;
  }

  /** Spares the parsing of a routine that has the word only in its prose, or for a local. */
  private boolean mayBeUse(Routine routine, Span word) {
    String text = routine.source();
    String before = text.substring(Math.max(0, word.start() - LOOK_BACK), word.start());
    if (before.substring(before.lastIndexOf('\n') + 1).stripLeading().startsWith("//")) {
      return false;
    }
    String mark = Strings.fold(before.stripTrailing());
    boolean isQuoted = mark.endsWith("\"") && text.startsWith("\"", word.end());
    boolean isMarked = Stream.of(".", "$", "state").anyMatch(mark::endsWith);
    boolean mayBePassed = routine.key().equals(key);
    return isQuoted || isMarked || mayBePassed || mayHaveVariable(routine.definer());
  }

  /** Whether an object has a variable of this name, or would have if it had not been removed. */
  private boolean mayHaveVariable(WorldObject definer) {
    return definer.shape().find(key) != null || (object != null && definer.isA(object));
  }

  private void searchTree(Routine routine, SourceText source) {
    Member.Routine tree = CoolCompiler.parse(routine, new Diagnostics(source));
    if (tree == null) {
      return;
    }
    for (Mention mention : Mentions.in(analysis.vm(), routine.definer(), tree, source).all()) {
      Use use = mention.key().equals(key) ? useBy(mention) : Use.NONE;
      if (use != Use.NONE) {
        addLine(routine, source, mention.name().span().start(), use == Use.CERTAIN);
      }
    }
  }

  @Override
  void searchVerbs(WorldObject holder) {
    for (Verb verb : holder.members().verbs()) {
      boolean isNamed = verb.method().equalsIgnoreCase(key);
      Use use = isNamed ? useBy(Mention.of(Mention.Kind.METHOD, name, holder)) : Use.NONE;
      if (use != Use.NONE) {
        add(new Hit(holder, "", 0, "verb " + Literals.print(verb.names()), use == Use.CERTAIN));
      }
    }
  }

  private Use useBy(Mention mention) {
    if (mention.kind() == Mention.Kind.LOCAL || mention.kind() == Mention.Kind.FUNCTION) {
      return Use.NONE;
    } else if (object == null) {
      return Use.CERTAIN;
    }
    WorldObject receiver = analysis.receiverOf(mention);
    ObjectMember sought = analysis.memberOf(object, mention);
    if (receiver == null) {
      // A $name is a variable of #0, yet no other object's message is likely to be meant for that.
      return object.id() == 0 && sought != null && sought.method() == null
          ? Use.NONE
          : Use.POSSIBLE;
    }
    boolean mayBeThis = mention.dependsOnThis() && object.inheritsFrom(receiver);
    if (mayBeThis || reaches(mention, receiver, object, sought)) {
      return Use.CERTAIN;
    }
    List<WorldObject> others = analysis.otherReceiversOf(mention);
    if (others == null) {
      return Use.POSSIBLE;
    }
    WorldObject owner = object;
    return others.stream().anyMatch(other -> reaches(mention, other, owner, sought))
        ? Use.CERTAIN
        : Use.NONE;
  }

  /** With nothing to answer it, a mention is a use if the member would answer once it was back. */
  private boolean reaches(
      Mention mention, WorldObject receiver, WorldObject owner, @Nullable ObjectMember sought) {
    ObjectMember reached = analysis.memberOf(receiver, mention);
    return reached == null ? receiver.isA(owner) : reached.equals(sought);
  }
}
