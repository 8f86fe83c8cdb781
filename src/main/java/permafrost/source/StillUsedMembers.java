package permafrost.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.analysis.Analysis;
import permafrost.analysis.CodeSearch;
import permafrost.analysis.UseSearch;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/**
 * Puts back each method and variable that a newer core has dropped, if the world's own code uses
 * it. A method of the core that the world has edited still calls the helpers of its time.
 */
final class StillUsedMembers {
  private record Dropped(ObjectSource source, WorldObject object, String name, Part part) {
    /** Whether the object has kept it as an edit, or now inherits one of its name. */
    boolean isThere() {
      return part instanceof Part.Field
          ? object.shape().find(name) != null
          : object.kind().method(name) != null;
    }
  }

  private final Installer installer;
  private final CoreMembers newCore;
  private final List<Dropped> dropped = new ArrayList<>();
  private final Map<WorldObject, Definition> fromCore = new HashMap<>();

  StillUsedMembers(Installer installer, CoreMembers newCore) {
    this.installer = installer;
    this.newCore = newCore;
  }

  /** Takes note of an object of the core: as it was, and as the newer core gives it. */
  void note(ObjectSource source, WorldObject object, Definition before, Definition given) {
    fromCore.put(object, given);
    for (Part part : before.byKey().values()) {
      if (given.get(part.key()) != null) {
        continue;
      }
      if (part instanceof Part.Field field) {
        dropped.add(new Dropped(source, object, field.variable().name(), part));
      } else if (part instanceof Part.Code code && code.form() == Routine.Form.METHOD) {
        dropped.add(new Dropped(source, object, code.name(), part));
      }
    }
  }

  /** What is put back may use more of what was dropped, so this goes on until nothing is. */
  void putBack() {
    dropped.removeIf(member -> member.isThere() || hasMoved(member));
    while (!dropped.isEmpty()) {
      Analysis analysis = new Analysis(installer.vm, installer.editor(), Long.MAX_VALUE);
      List<Dropped> used = dropped.stream().filter(member -> isUsed(analysis, member)).toList();
      if (used.isEmpty()) {
        return;
      }
      used.forEach(this::putBack);
      dropped.removeAll(used);
    }
  }

  /** Put back, it could hide the newer core's version from the core itself. */
  private boolean hasMoved(Dropped member) {
    return !newCore.rivalsOf(member.object(), member.part().key()).isEmpty();
  }

  private boolean isUsed(Analysis analysis, Dropped member) {
    CodeSearch.Range rest = CodeSearch.Range.WHOLE_WORLD;
    while (rest != null) {
      CodeSearch.Page page =
          new UseSearch(analysis, analysis.allowance(), member.object(), member.name()).page(rest);
      if (page.hits().stream().anyMatch(this::isWorldsUse)) {
        return true;
      }
      rest = page.rest();
    }
    return false;
  }

  /**
   * In the core, only what the world has edited counts, since the rest may use the name for a
   * member that has moved. Elsewhere, a call on an unknown object is likely to mean another of that
   * name.
   */
  private boolean isWorldsUse(CodeSearch.Hit hit) {
    Definition given = fromCore.get(hit.object());
    if (given == null) {
      return hit.isCertain();
    }
    return Definition.of(hit.object().members()).byKey().values().stream()
        .anyMatch(part -> mayHold(part, hit) && !part.equals(given.get(part.key())));
  }

  private static boolean mayHold(Part part, CodeSearch.Hit hit) {
    return part instanceof Part.Code code
        ? code.name().equals(hit.routine())
        : part instanceof Part.Binding && hit.routine().isEmpty();
  }

  private void putBack(Dropped member) {
    WorldObject object = member.object();
    Definition.of(object.state())
        .with(List.of(member.part()))
        .install(installer.world, object, installer.editor());
    String message = "%s stays, though the core has dropped it, since this world's code uses it";
    member
        .source()
        .diagnostics()
        .warning(
            member.source().header(),
            message.formatted(member.part().key()),
            "'@uses %s.%s' lists the lines".formatted(member.source().name(), member.name()));
  }
}
