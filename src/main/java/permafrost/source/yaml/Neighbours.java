package permafrost.source.yaml;

import java.util.Collection;
import java.util.function.BiPredicate;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.sims.ObjectFile;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.WorldObject;

/**
 * Whether a phrase such as "the gate is locked" speaks of something real: an object that goes by
 * that noun and has that variable. It may be in the same import, or be any YAML object in the
 * world; or, for a builder who pastes, anything that is beside her or in her hands.
 *
 * <p>Such a phrase finds its object again each time that it runs, so any that fits will do. A noun
 * that must mean one object for good is settled by {@link Referents}.
 */
final class Neighbours implements BiPredicate<String, String> {
  private final Collection<YamlObject> files;
  private final YamlOrigins origins;
  private final @Nullable WorldObject builder;
  private final LongConsumer meter;

  Neighbours(
      Collection<YamlObject> files,
      YamlOrigins origins,
      @Nullable WorldObject builder,
      LongConsumer meter) {
    this.files = files;
    this.origins = origins;
    this.builder = builder;
    this.meter = meter;
  }

  @Override
  public boolean test(String noun, String variable) {
    return files.stream()
            .map(file -> file.content)
            .anyMatch(file -> file.defines(variable) && isCalled(noun, file.id(), file.name()))
        || Stream.concat(aroundBuilder(), origins.all().map(YamlOrigins.Origin::object))
            .anyMatch(object -> has(object, noun, variable));
  }

  private Stream<ObjId> aroundBuilder() {
    if (builder == null) {
      return Stream.empty();
    }
    WorldObject room = builder.location();
    return Stream.of(builder.contents(), room == null ? CoolList.EMPTY : room.contents())
        .flatMap(things -> things.asList().stream())
        .map(ObjId.class::cast);
  }

  private boolean has(ObjId id, String noun, String variable) {
    meter.accept(Ticks.YAML_NEIGHBOUR);
    WorldObject object = origins.world.find(id);
    return object != null
        && (object.get(variable) != null || object.get("own_" + variable) != null)
        && isCalled(noun, String.valueOf(object.get("id")), String.valueOf(object.get("name")));
  }

  /** As {@code $senses.is_called} will decide it when the phrase runs. */
  private boolean isCalled(String noun, String id, String name) {
    meter.accept(id.length() + name.length());
    return ObjectFile.key(id).equals(noun) || ("_" + ObjectFile.key(name)).endsWith("_" + noun);
  }
}
