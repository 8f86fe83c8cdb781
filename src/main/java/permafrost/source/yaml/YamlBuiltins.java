package permafrost.source.yaml;

import java.util.List;
import permafrost.builtin.ObjectBuiltins;
import permafrost.builtin.PlaceBuiltins;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.source.Installer;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.SourceBuiltins;
import permafrost.source.SourceFile;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The way from world code to the YAML translator. */
public final class YamlBuiltins {
  private YamlBuiltins() {}

  @Builtin(
      doc =
          """
          Makes an object from YAML text and moves it to `place`, or failing that to its maker. If
          the authority has made one with the same id before, that one is changed and keeps its state.
          Returns a map: "object" (#-1 after an error, when nothing has changed), "created", and
          "messages", the lines of its warnings and errors. Needs a builder, and for `_cool` fields a
          programmer. With `team`, the object is made for that team of hers, and is looked for among
          what its members have made for it. A room stays nowhere.
          > load_yaml("just: words", this)["object"] => #-1
          """)
  public static CoolMap loadYaml(Frame frame, YamlOrigins origins, String text, WorldObject place) {
    return loadYaml(frame, origins, text, place, frame.authority());
  }

  @Builtin
  public static CoolMap loadYaml(
      Frame frame, YamlOrigins origins, String text, WorldObject place, WorldObject team) {
    ObjectBuiltins.requireMakerFor(frame, team);
    Slice slice = frame.slice();
    World world = frame.world();
    slice.charge(Ticks.YAML_TEXT + (long) Ticks.YAML_CHARACTER * text.length());
    Diagnostics diagnostics = new Diagnostics(new SourceText("@yaml", text));
    Installer installer = new Installer(slice.vm(), Mode.PASTE, frame.authority(), List.of());
    Report report =
        installer.install(
            new SourceFile("pasted.yml", diagnostics), new YamlFrontend(installer, origins, team));
    WorldObject object = report.isRefused() ? null : world.get(report.objects().get(0));
    boolean isNew = object != null && report.created() > 0;
    if (object != null && isNew && !Referents.isRoom(object)) {
      deliver(frame, object, place);
    }
    return CoolMap.EMPTY
        .with("object", object == null ? ObjId.NOTHING : object)
        .with("created", Values.of(isNew))
        .with("messages", SourceBuiltins.lines(report.problems()));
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
