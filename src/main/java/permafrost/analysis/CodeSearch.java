package permafrost.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.lang.SourceText;
import permafrost.value.TextLayout;
import permafrost.value.Ticks;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * A search of all the code that a viewer may read. No slice could pay for a large world, so it goes
 * a page at a time, and the world may change between pages.
 */
public abstract class CodeSearch {
  /** A page ends with the routine that takes it to so many hits. */
  private static final int HITS_PER_PAGE = 200;

  /**
   * Only a routine of thousands of matching lines passes this, and the rest of them are left out.
   */
  private static final int MAX_HITS = 2_000;

  private static final int MAX_LINE_LENGTH = 200;

  /**
   * What is left to search.
   *
   * @param object the number of the next object
   * @param routine how many of its routines have been searched
   * @param last the number of the last object
   */
  public record Range(long object, int routine, long last) {
    public static final Range WHOLE_WORLD = new Range(0, 0, Long.MAX_VALUE);
  }

  /**
   * A line of code, or a verb.
   *
   * @param routine the name of the method or state, or "" for a verb
   * @param isCertain false if the line only might be one of those sought
   */
  public record Hit(WorldObject object, String routine, int line, String text, boolean isCertain) {
    private boolean isAt(Routine other, int otherLine) {
      return object.equals(other.definer()) && routine.equals(other.name()) && line == otherLine;
    }

    private Hit asCertain() {
      return new Hit(object, routine, line, text, true);
    }
  }

  /** Some hits in order of object, and what is left to search, if anything. */
  public record Page(List<Hit> hits, @Nullable Range rest) {}

  final Analysis analysis;
  private final World world;
  private final List<Hit> hits = new ArrayList<>();
  private final long budget;
  private long spent;
  private boolean hasAdvanced;

  /** A search serves for one page, on which it spends about so many ticks at most. */
  CodeSearch(Analysis analysis, long budget) {
    this.analysis = analysis;
    this.world = analysis.vm().world();
    this.budget = budget;
  }

  /** Searches a routine, or gives false if that must be left to the next page. */
  abstract boolean search(Routine routine);

  /** Searches what an object has besides its routines. */
  void searchVerbs(WorldObject object) {}

  public Page page(Range range) {
    WorldObject object = world.after(range.object() - 1);
    while (object != null && object.id() <= range.last()) {
      int done = object.id() == range.object() ? range.routine() : 0;
      int stop = isFull() ? done : searchObject(object, done);
      if (stop >= 0) {
        return new Page(hits, new Range(object.id(), stop, range.last()));
      }
      hasAdvanced = true;
      object = world.after(object.id());
    }
    return new Page(hits, null);
  }

  /** Gives the index of the routine at which the page ended, or -1 if it goes on. */
  private int searchObject(WorldObject object, int first) {
    spend(Ticks.SURVEY_OBJECT);
    if (object.members().count() == 0 || !analysis.mayRead(object)) {
      return -1;
    }
    spend(object.members().count());
    List<Routine> routines = object.members().routines().toList();
    for (int i = first; i < routines.size(); i++) {
      Routine routine = routines.get(i);
      if (i > first && isFull()) {
        return i;
      }
      spend(1 + routine.source().length() / Ticks.CHARACTERS_PER_TICK);
      if (!search(routine)) {
        return i;
      }
      hasAdvanced = true;
    }
    searchVerbs(object);
    return -1;
  }

  private boolean isFull() {
    return spent > budget || hits.size() >= HITS_PER_PAGE;
  }

  /** Whether some work is too much even for a page of its own. */
  boolean isBeyondAnyPage(long ticks) {
    return ticks > budget;
  }

  /** Spends ticks if this page has them left, or has got nowhere yet. */
  boolean afford(long ticks) {
    boolean fits = spent + ticks <= budget || !hasAdvanced;
    if (fits) {
      spend(ticks);
    }
    return fits;
  }

  void spend(long ticks) {
    spent += ticks;
    world.charge(ticks);
  }

  void add(Hit hit) {
    spend(Ticks.SEARCH_RESULT + hit.text().length());
    hits.add(hit);
  }

  /** Adds the line of a routine that holds an offset, unless it has just been added. */
  void addLine(Routine routine, SourceText source, int offset, boolean isCertain) {
    int line = source.line(offset);
    Hit last = hits.isEmpty() ? null : hits.get(hits.size() - 1);
    if (last != null && last.isAt(routine, line)) {
      hits.set(hits.size() - 1, isCertain ? last.asCertain() : last);
    } else if (hits.size() < MAX_HITS) {
      String text = source.lineText(line).strip();
      String shown = TextLayout.first(text, MAX_LINE_LENGTH);
      add(new Hit(routine.definer(), routine.name(), line, shown, isCertain));
    }
  }
}
