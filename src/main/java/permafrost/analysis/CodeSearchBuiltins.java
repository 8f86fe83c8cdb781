package permafrost.analysis;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_RANGE;

import permafrost.analysis.CodeSearch.Hit;
import permafrost.analysis.CodeSearch.Page;
import permafrost.analysis.CodeSearch.Range;
import permafrost.lang.Names;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.world.WorldObject;

/** The built-ins that search the code of a world. */
public final class CodeSearchBuiltins {
  /** A page plans on this part of the ticks that are left, and may take thrice that. */
  private static final int PAGE_SHARE = 4;

  private CodeSearchBuiltins() {}

  @Builtin(
      doc =
          """
          Finds the lines that hold `text`, in any letter case, in the methods and states of
          controlled and published objects. It stops after a part of the ticks that are left, and
          returns a map of `found` and `rest`. Each found line is a map of `object`, `member`,
          `line`, `text` and `certain`. If `rest` is not `{}`, wait for a new slice and give it as
          `where` to go on. `where` may also be one object, to search that alone.
          > search_code("no such line", #0) => ["found" => {}, "rest" => {}]
          """)
  public static CoolMap searchCode(Frame frame, String text, Object where) {
    frame.slice().chargeText(text.length());
    if (text.isEmpty()) {
      throw new CoolError(E_RANGE, "search_code: the text is empty");
    }
    return describe(new TextSearch(analysis(frame), budget(frame), text).page(range(where)));
  }

  @Builtin
  public static CoolMap searchCode(Frame frame, String text) {
    return searchCode(frame, text, valueOf(Range.WHOLE_WORLD));
  }

  @Builtin(
      doc =
          """
          Finds the lines and verbs that use the method, variable or state `name` of an object, or
          with #-1, of any object. The member need not exist. It goes by pages as `search_code`
          does. A line is not `certain` if its receiver is only known when it runs. A verb has ""
          for its `member`.
          > find_uses(#0, "no_such_name")["found"] => {}
          """)
  public static CoolMap findUses(Frame frame, ObjId object, String name, Object where) {
    frame.slice().charge(name.length());
    if (!Names.isWellFormed(name)) {
      throw new CoolError(E_RANGE, "find_uses: " + Values.describe(name) + " is not a name");
    }
    WorldObject owner = ObjId.NOTHING.equals(object) ? null : frame.world().get(object);
    return describe(new UseSearch(analysis(frame), budget(frame), owner, name).page(range(where)));
  }

  @Builtin
  public static CoolMap findUses(Frame frame, ObjId object, String name) {
    return findUses(frame, object, name, valueOf(Range.WHOLE_WORLD));
  }

  private static Analysis analysis(Frame frame) {
    return new Analysis(frame.slice().vm(), frame.authority(), budget(frame));
  }

  private static long budget(Frame frame) {
    return frame.slice().ticksLeft() / PAGE_SHARE;
  }

  private static Range range(Object where) {
    if (where instanceof ObjId only && only.id() >= 0) {
      return new Range(only.id(), 0, only.id());
    } else if (where instanceof CoolList rest
        && rest.size() == 3
        && rest.get(0) instanceof Long object
        && rest.get(1) instanceof Long routine
        && rest.get(2) instanceof Long last
        && object >= 0
        && routine >= 0
        && routine <= Integer.MAX_VALUE) {
      return new Range(object, routine.intValue(), last);
    }
    throw new CoolError(E_ARGTYPE, "'where' must be an object, or the \"rest\" of a search");
  }

  private static CoolList valueOf(Range range) {
    return CoolList.of(range.object(), (long) range.routine(), range.last());
  }

  private static CoolMap describe(Page page) {
    Range rest = page.rest();
    return CoolMap.builder()
        .put("found", CoolList.of(page.hits().stream().map(hit -> describe(hit)).toArray()))
        .put("rest", rest == null ? CoolList.EMPTY : valueOf(rest))
        .build();
  }

  private static CoolMap describe(Hit hit) {
    return CoolMap.builder()
        .put("object", hit.object())
        .put("member", Strings.of(hit.routine()))
        .put("line", (long) hit.line())
        .put("text", Strings.of(hit.text()))
        .put("certain", Values.of(hit.isCertain()))
        .build();
  }
}
