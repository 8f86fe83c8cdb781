package permafrost.source;

import java.util.ArrayList;
import java.util.List;
import permafrost.analysis.CodeSearch;
import permafrost.analysis.CodeSearch.Hit;
import permafrost.analysis.UseSearch;
import permafrost.value.Strings;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Warns of the code that still calls the methods which an installation has removed. */
final class RemovedMethods {
  /** Each takes a search of the world. */
  private static final int MAX_SEARCHES = 20;

  private record Removal(ObjectSource source, WorldObject object, String name) {}

  private final Installer installer;
  private final World world;
  private final List<Removal> removals = new ArrayList<>();

  RemovedMethods(Installer installer) {
    this.installer = installer;
    this.world = installer.world;
  }

  /** Takes note of what an object has lost since it had this definition. */
  void note(ObjectSource source, WorldObject object, Definition before) {
    // An in-game editor's warning comes from the core, and a check reports each call itself.
    Mode mode = installer.mode();
    if (source instanceof EditedObject || mode == Mode.CHECK || !mode.warnsOfCalls()) {
      return;
    }
    for (Part.Code code : before.parts(Part.Code.class)) {
      boolean isGone = code.form() == Routine.Form.METHOD && code.on(object) == null;
      if (isGone && removals.size() < MAX_SEARCHES) {
        removals.add(new Removal(source, object, code.name()));
      }
    }
  }

  void warnOfCallers() {
    for (Removal removal : removals) {
      boolean isInherited = removal.object().kind().method(Strings.fold(removal.name())) != null;
      if (!isInherited && !removal.source().diagnostics().hasErrors()) {
        warnOfCallers(removal, installer.analysis.allowance() / removals.size());
      }
    }
  }

  private void warnOfCallers(Removal removal, long ticks) {
    CodeSearch.Page page =
        new UseSearch(installer.analysis, ticks, removal.object(), removal.name())
            .page(CodeSearch.Range.WHOLE_WORLD);
    List<String> certain = places(page, true);
    List<String> possible =
        places(page, false).stream().filter(place -> !certain.contains(place)).toList();
    List<String> clauses = new ArrayList<>();
    if (!certain.isEmpty()) {
      clauses.add("is still called by " + Report.firstOf(certain));
    }
    if (!possible.isEmpty()) {
      clauses.add("may be called by " + Report.firstOf(possible));
    }
    if (page.rest() != null) {
      clauses.add("may have callers in code that was not searched");
    }
    if (!clauses.isEmpty()) {
      String member = world.nameOf(removal.object()) + "." + removal.name();
      ObjectSource source = removal.source();
      installer.report.include(source.diagnostics());
      source
          .diagnostics()
          .warning(
              source.header(),
              "the removed method '" + removal.name() + "' " + String.join(", and ", clauses),
              "'@uses " + member + "' lists the lines");
    }
  }

  private List<String> places(CodeSearch.Page page, boolean isCertain) {
    return page.hits().stream()
        .filter(hit -> hit.isCertain() == isCertain)
        .map(this::place)
        .distinct()
        .toList();
  }

  private String place(Hit hit) {
    String object = world.nameOf(hit.object());
    return hit.routine().isEmpty() ? "a verb of " + object : object + "." + hit.routine();
  }
}
