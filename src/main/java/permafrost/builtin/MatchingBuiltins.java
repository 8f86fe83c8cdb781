package permafrost.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.task.PlayerOutput;
import permafrost.task.Terminal;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Ticks;
import permafrost.value.Type;
import permafrost.value.Values;
import permafrost.vm.AccountNames;
import permafrost.vm.Builtin;
import permafrost.vm.Command;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.Slot;
import permafrost.world.Team;
import permafrost.world.WorldObject;

/**
 * Reading and picking among other people's objects without running any of their code, at a cost
 * that their owners cannot raise; and keeping a private command from their code.
 */
public final class MatchingBuiltins {
  private static final int DEFAULT_MAX_SIZE = 1000;
  private static final int MAX_NAME_SIZE = 100;
  private static final int MAX_STYLED_NAME_SIZE = 400;
  private static final int MAX_ALIASES_SIZE = 300;

  private MatchingBuiltins() {}

  @Builtin(
      doc =
          """
          Returns a public variable of an object without running any of its code, where
          `object.name` would call a method of that name. Returns `fallback` instead if there is
          no such object or public variable, if the value is not of the type of `fallback`, or
          if it has more than `max_size` elements and characters (by default 1,000).
          > peek(#-1, "weight", 1) => 1
          """)
  public static Object peek(Slice slice, Object object, String variable, Object fallback) {
    return peek(slice, object, variable, fallback, DEFAULT_MAX_SIZE);
  }

  @Builtin
  public static Object peek(
      Slice slice, Object object, String variable, Object fallback, long maxSize) {
    slice.charge(Ticks.READ_VARIABLE);
    Object value = readPublic(slice.world().find(object), variable, maxSize);
    return value != null && Type.of(value) == Type.of(fallback) ? value : fallback;
  }

  @Builtin(
      doc =
          """
          Returns what an object is called, without running any of its code. For a player that is
          the name of her account, which no code can change. For anything else it is its public
          `name`, on one line, or "" if it has none of up to 100 characters. The codes of styles
          do not count, up to 400 in all.
          > name_of(#-1) => ""
          """)
  public static Object nameOf(Slice slice, Object object) {
    slice.charge(Ticks.READ_VARIABLE);
    Object name = readName(slice, slice.world().find(object));
    if (name == null || !Strings.is(name)) {
      return "";
    }
    String text = name.toString();
    return text.indexOf('\n') < 0 ? name : Strings.of(text.replace('\n', ' '));
  }

  @Builtin(
      doc =
          """
          Returns those of `objects` whose `name_of` or public `aliases` fit `text` best, in order,
          ignoring case. Best is the whole name, then a whole alias, then whole words of either
          that include its last, then other whole words, then the starts of words. With `all`,
          returns every object that fits at all. A name over 100 characters and aliases over 300 do
          not count.
          > match_names({#0, #-1}, "lamp") => {}
          """)
  public static CoolList matchNames(Slice slice, CoolList objects, String text) {
    return matchNames(slice, objects, text, false);
  }

  @Builtin
  public static CoolList matchNames(Slice slice, CoolList objects, String text, boolean all) {
    slice.charge((long) Ticks.NEW_STRING * text.length()); // Each two characters may be a word.
    NameQuery query = new NameQuery(text);
    NameQuery.Fit best = NameQuery.Fit.STARTS_OF_WORDS;
    CoolList found = CoolList.EMPTY;
    for (Object value : objects) {
      NameQuery.Fit fit = fitOf(slice, slice.world().find(value), query);
      if (!all && fit.compareTo(best) > 0) {
        best = fit;
        found = CoolList.EMPTY;
      }
      if (fit.compareTo(best) >= 0) {
        found = found.append(value);
      }
    }
    return found;
  }

  @Builtin(
      doc =
          """
          Returns what a holder holds, but for players who are not connected. With `openings`, a
          list of names, it goes on into each thing that has a public num of one of those names
          that is not 0. What is less deep comes first.
          > present_in(create({}), {"open"}) => {}
          """)
  public static CoolList presentIn(Slice slice, PlayerOutput output, WorldObject holder) {
    return presentIn(slice, output, holder, CoolList.EMPTY);
  }

  @Builtin
  public static CoolList presentIn(
      Slice slice, PlayerOutput output, WorldObject holder, CoolList openings) {
    List<WorldObject> found = new ArrayList<>(holder.contents().size());
    addPresent(slice, output.terminal(), holder, found);
    for (int i = 0; i < found.size() && !openings.isEmpty(); i++) {
      WorldObject thing = found.get(i);
      if (!thing.contents().isEmpty() && isOpen(slice, thing, openings)) {
        addPresent(slice, output.terminal(), thing, found);
      }
    }
    return CoolList.copyOf(found);
  }

  @Builtin(
      doc =
          """
          Keeps the result of a costly question about the world, for `recall`. It is not stored,
          and is forgotten as soon as any object changes or anything else is remembered.
          > {remember("answer", 42), recall("answer")} => {0, 42}
          """)
  public static void remember(Frame frame, Memo memo, Object key, Object value) {
    memo.keep(frame.self(), key, value);
  }

  @Builtin(
      doc =
          """
          Returns the value that `this` last gave to `remember` with an equal key, or 0 if that
          has been forgotten.
          > recall("never asked") => 0
          """)
  public static Object recall(Frame frame, Memo memo, Object key) {
    frame.slice().chargeText(Values.size(key));
    return Objects.requireNonNullElse(memo.find(frame.self(), key), 0L);
  }

  @Builtin(
      doc =
          """
          Empties `argstr`, `dobj`, `prep` and `iobj`, which any code that a command sets off can
          read. A private command calls it before it delivers its text. Unless `this` is `player`,
          it does nothing.
          > {hide_command(), argstr} => {0, ""}
          """)
  public static void hideCommand(Frame frame) {
    Slice slice = frame.slice();
    if (frame.self().equals(slice.player())) {
      slice.setCommand(new Command(slice.command().verb(), "", "", "", ""));
    }
  }

  private static void addPresent(
      Slice slice, Terminal terminal, WorldObject holder, List<WorldObject> found) {
    CoolList contents = holder.contents();
    slice.charge((long) Ticks.READ_VARIABLE * contents.size());
    for (int i = 0; i < contents.size(); i++) {
      WorldObject thing = slice.world().get((ObjId) contents.get(i));
      if (!thing.isPlayer() || terminal.isConnected(thing)) {
        found.add(thing);
      }
    }
  }

  private static boolean isOpen(Slice slice, WorldObject thing, CoolList openings) {
    for (int i = 0; i < openings.size(); i++) {
      Object name = openings.get(i);
      if (!Strings.is(name)) {
        throw Costs.wrongType("present_in", "a list of str", name);
      }
      slice.chargeText(Values.size(name));
      if (Values.isTrue(peek(slice, thing, name.toString(), 0L))) {
        return true;
      }
    }
    return false;
  }

  private static NameQuery.Fit fitOf(Slice slice, @Nullable WorldObject object, NameQuery query) {
    slice.charge(2 * Ticks.READ_VARIABLE);
    NameQuery.Fit best = fitOf(slice, readName(slice, object), query);
    if (best == NameQuery.Fit.WHOLE) {
      return NameQuery.Fit.WHOLE_NAME;
    }
    if (readPublic(object, "aliases", MAX_ALIASES_SIZE) instanceof CoolList aliases) {
      for (Object alias : aliases) {
        NameQuery.Fit fit = fitOf(slice, alias, query);
        best = fit.compareTo(best) > 0 ? fit : best;
      }
    }
    return best;
  }

  private static NameQuery.Fit fitOf(Slice slice, @Nullable Object name, NameQuery query) {
    slice.charge(1);
    if (name == null || !Strings.is(name)) {
      return NameQuery.Fit.NONE;
    }
    String text = name.toString();
    slice.chargeText(text.length());
    return query.fit(text);
  }

  private static @Nullable Object readName(Slice slice, @Nullable WorldObject object) {
    if (object != null
        && object.isPlayer()
        && slice.vm().services().find(AccountNames.class) instanceof AccountNames accounts) {
      String name = accounts.nameOf(object);
      if (name != null) {
        return name;
      }
    }
    Team team = object == null ? null : object.team();
    return team != null ? team.name() : readOwnName(object);
  }

  private static @Nullable Object readOwnName(@Nullable WorldObject object) {
    Object name = readPublic(object, "name", MAX_STYLED_NAME_SIZE);
    if (name == null || !Strings.is(name)) {
      return null;
    }
    boolean fits =
        Strings.length(name) <= MAX_NAME_SIZE
            || Strings.length(Strings.of(Styles.strip(name.toString()))) <= MAX_NAME_SIZE;
    return fits ? name : null;
  }

  private static @Nullable Object readPublic(
      @Nullable WorldObject object, String key, long maxSize) {
    Slot slot = object == null ? null : object.shape().find(key);
    if (object == null || slot == null || !slot.isPublic()) {
      return null;
    }
    Object value = slot.read(object);
    return Values.size(value) <= maxSize ? value : null;
  }
}
