package permafrost.source.yaml;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.io.IOException;
import java.nio.file.Path;
import permafrost.builtin.PlaceBuiltins;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Task;
import permafrost.world.Quota;
import permafrost.world.Role;
import permafrost.world.Transaction;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The way from world code to the YAML translator. */
public final class YamlBuiltins {
  private static final int TICKS_PER_CHARACTER = 15;
  private static final int TICKS_PER_KNOWN_OBJECT = 100;

  private YamlBuiltins() {}

  @Builtin(
      doc =
          """
          Makes an object from YAML text and moves it to `place`, or failing that to its maker. If
          the authority has made one with the same id before, that one is changed and keeps its state.
          Returns a map: "object" (#-1 after an error, when nothing has changed), "created", and
          "messages", the lines of its warnings and errors. Needs a builder, and for `_cool` fields a
          programmer.
          > load_yaml("just: words", this)["object"] => #-1
          """)
  public static CoolMap loadYaml(Frame frame, String text, WorldObject place) {
    frame.requireRole(Role.BUILDER);
    Task task = frame.task();
    World world = frame.world();
    task.charge((long) TICKS_PER_CHARACTER * text.length());
    task.charge((long) TICKS_PER_KNOWN_OBJECT * world.table(Origins.TABLE).rows().size());
    Diagnostics diagnostics = new Diagnostics(new SourceText("@yaml", text));
    var terms = new YamlImport.Terms(Realm.PASTED, frame.authority(), false, task::charge);
    YamlImport load = new YamlImport(task.vm(), terms, YamlBuiltins::refuseFile);

    Transaction.Savepoint savepoint = world.transaction().savepoint();
    WorldObject object = null;
    try {
      load.add("", diagnostics);
      load.run();
      requireRoomForText(frame, load.keptText());
      if (!diagnostics.hasErrors() && load.first() != null) {
        world.transaction().release(savepoint);
        object = load.first();
      }
    } finally {
      if (object == null) {
        world.transaction().rollback(savepoint);
      }
    }
    boolean isNew = object != null && load.created() > 0;
    if (object != null && isNew) {
      deliver(frame, object, place);
    }
    return CoolMap.EMPTY
        .with("object", object == null ? ObjId.NOTHING : object)
        .with("created", Values.of(isNew))
        .with("messages", CoolList.copyOf(diagnostics.render().stream().map(Strings::of).toList()));
  }

  private static SourceText refuseFile(Path file) throws IOException {
    throw new IOException("pasted YAML cannot name a file");
  }

  /** The text is kept whole, comments and all, outside the objects that a quota counts. */
  private static void requireRoomForText(Frame frame, long characters) {
    long limit = frame.world().quotas().limit(frame.authority(), Quota.BYTES);
    if (characters > limit && !frame.authority().isWizard()) {
      throw new CoolError(E_QUOTA, "you may keep at most " + limit + " characters of YAML");
    }
  }

  private static void deliver(Frame frame, WorldObject object, WorldObject place) {
    try {
      PlaceBuiltins.move(frame, object, place);
    } catch (CoolError refused) {
      if (object.exists()) {
        frame.world().move(object, frame.authority());
      }
    }
  }
}
