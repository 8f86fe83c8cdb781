package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.sims.Translation;
import permafrost.source.Definition;
import permafrost.source.Loader;
import permafrost.source.Merge;
import permafrost.source.Part;
import permafrost.source.Stamp;
import permafrost.value.ObjId;
import permafrost.vm.Vm;
import permafrost.world.Transaction;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Puts one translation on one object. It is merged as a COOL file is, against the translation
 * before it, with one difference: state that has changed in play is no conflict, and just stays.
 */
final class Installation {
  /** Whose version stands where the file and the world have both changed something. */
  enum Winner {
    WORLD,
    FILE_BUT_FOR_STATE,
    FILE
  }

  private final World world;
  private final WorldObject object;
  private final Translation translation;
  private final Definition wanted;
  private List<String> conflicts = List.of();
  private String stamp;

  private Installation(
      World world, WorldObject object, Translation translation, Definition wanted) {
    this.world = world;
    this.object = object;
    this.translation = translation;
    this.wanted = wanted;
    stamp = Stamp.of(wanted);
  }

  /**
   * Compiles the translation onto an emptied object, notes the result and undoes it. Gives null if
   * it has errors, which only COOL that the author wrote can have.
   */
  static @Nullable Installation prepare(
      Vm vm, WorldObject object, List<WorldObject> parents, Translation translation) {
    World world = vm.world();
    Diagnostics faults = new Diagnostics(new SourceText("", translation.members()));
    Transaction.Savepoint savepoint = world.transaction().savepoint();
    try {
      Part lineage = new Part.Parents(List.<ObjId>copyOf(parents));
      new Definition(List.of(lineage)).install(world, object, object.owner());
      new Loader(vm, object.owner(), faults).addMembers(object);
      faults.all().forEach(translation::report);
      Definition wanted = Definition.of(object.state());
      return faults.hasErrors() ? null : new Installation(world, object, translation, wanted);
    } finally {
      world.transaction().rollback(savepoint);
    }
  }

  /** Merges, given the stamp of the last translation or "", and says whether anything changed. */
  boolean merge(String lastStamp, Winner winner, WorldObject editor) {
    Definition live = Definition.of(object.state());
    Merge.Base base = new Merge.Base(new Stamp(lastStamp), Stamp.NONE, true);
    Merge cautious = new Merge(base, live, wanted, false);
    Set<String> state =
        translation.state().keySet().stream().map(Part.Field::keyOf).collect(Collectors.toSet());
    Merge merge = winner == Winner.WORLD ? cautious : new Merge(base, live, wanted, true);
    Map<String, Part> merged = merge.result().byKey();
    List<Part> liveState = new ArrayList<>();
    for (String key : winner == Winner.FILE ? Set.<String>of() : cautious.conflicts()) {
      if (state.contains(key) && wanted.get(key) instanceof Part.Field declared) {
        liveState.add(withLiveValue(declared, live.get(key)));
      }
    }
    conflicts = merge.conflicts().stream().filter(key -> !state.contains(key)).toList();
    stamp = conflicts.isEmpty() ? stamp : merge.nextStamp();
    Definition result = new Definition(merged.values()).with(liveState);
    result.install(world, object, editor);
    return !result.byKey().equals(live.byKey());
  }

  private static Part withLiveValue(Part.Field declared, @Nullable Part live) {
    Object value =
        live instanceof Part.Field field
            ? Variable.convert(declared.variable().type(), field.value())
            : null;
    return value == null ? declared : new Part.Field(declared.variable(), value, "");
  }

  /** The parts that both the file and the world have changed, and that were left as they are. */
  List<String> conflicts() {
    return conflicts;
  }

  String stamp() {
    return stamp;
  }
}
