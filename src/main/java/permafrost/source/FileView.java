package permafrost.source;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Type;
import permafrost.value.Values;
import permafrost.world.ObjectState;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The objects of one player or team, as the files that are pulled and pushed see them. Those name
 * no authors, and do not follow what {@linkplain PlayState play changes}.
 */
final class FileView {
  final WorldObject owner;
  private final World world;
  private final PlayState playState;

  FileView(World world, WorldObject owner) {
    this.world = world;
    this.owner = owner;
    this.playState = new PlayState(world);
  }

  /** A player's own body is left out, since it holds her mail and the like. */
  boolean includes(WorldObject object) {
    return object.owner().equals(owner) && !object.isPlayer();
  }

  /** The price of comparing an object with a file. */
  long ticksFor(WorldObject object) {
    ObjectState state = object.state();
    long parts = 1L + object.members().count();
    long characters = object.members().routines().mapToLong(code -> code.source().length()).sum();
    for (int i = 0; i < state.shape().size(); i++) {
      if (!isName(object, new Part.Field(state.shape().variable(i), state.value(i), ""))) {
        parts++;
        characters += Values.size(state.value(i));
      }
    }
    return Definition.ticksFor(state) + Ticks.SYNC_PART * parts + Ticks.SYNC_CHARACTER * characters;
  }

  /** The price of taking the fingerprints of a file, beyond that of its text. */
  long ticksFor(Definition text) {
    long size =
        text.parts(Part.Field.class).stream().mapToLong(each -> Values.size(each.value())).sum();
    return (long) Ticks.SYNC_PART * text.parts().size() + Ticks.SYNC_CHARACTER * size;
  }

  /** A definition with the owner as the author of all its code, as a file would give it. */
  Definition unsigned(Definition live) {
    return live.replacing(
        (key, part) -> {
          if (part instanceof Part.Code code) {
            return code.signedBy(owner);
          } else if (part instanceof Part.Binding binding) {
            Verb verb = binding.verb().signedBy(owner);
            return new Part.Binding(verb, binding.comment());
          }
          return part;
        });
  }

  /** Whether a variable is one of a team's names, which the headers of other files stand for. */
  boolean isName(WorldObject object, Part.Field field) {
    WorldObject named = world.find(field.value());
    return object.equals(owner)
        && field.variable().isPublic()
        && field.variable().type() == Type.OBJ
        && (named == null || named.owner().equals(owner));
  }

  boolean isPlayState(WorldObject object, Part.Field field) {
    return playState.includes(object, field.variable());
  }

  /** Whether play may give an object this variable, by assigning one that it inherits. */
  boolean comesOfPlay(WorldObject object, Part.Field field) {
    return isPlayState(object, field)
        && DefinitionDraft.inherited(world, object.parents(), field.variable().key()) != null;
  }

  /** The parts that people decide, in a file of an object or in the object itself. */
  List<Part> designParts(WorldObject object, Definition definition) {
    List<Part> parts = new ArrayList<>();
    for (Part part : definition.parts()) {
      if (!(part instanceof Part.Field field)) {
        if (!PushClauses.isStarting(part)) {
          parts.add(part);
        }
      } else if (!isName(object, field) && !comesOfPlay(object, field)) {
        parts.add(isPlayState(object, field) ? field.withoutValue() : field);
      }
    }
    return parts;
  }

  /** A digest of those parts. A file is out of date if its object has another. */
  String design(WorldObject object, Definition definition) {
    return digest(designParts(object, definition).stream());
  }

  /** A digest of the variables, with the values that play has given them. */
  String values(WorldObject object, Definition definition) {
    return digest(
        definition.parts(Part.Field.class).stream().filter(each -> !isName(object, each)));
  }

  SyncBase baseOf(String key, ObjId id, Definition text, String fingerprints) {
    WorldObject object = world.get(id);
    return new SyncBase(
        key, id, fingerprints, design(object, text), values(object, text), "", false);
  }

  private static String digest(Stream<? extends Part> parts) {
    return Fingerprints.digest(parts.map(Fingerprints::of).sorted().collect(Collectors.joining()));
  }
}
