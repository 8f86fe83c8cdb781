package permafrost.source;

import java.util.Base64;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.world.Codec;
import permafrost.world.Table;
import permafrost.world.World;

/**
 * The tables that say where a world's objects come from: which core it has, and which world made
 * the object of each number.
 *
 * <p>Two worlds give the same numbers to different objects, and even a copied data folder is
 * another world. So each opening of a world draws a random <i>creation tag</i> for the numbers that
 * it gives out, and exports carry it. The core, and what an earlier release made, have an empty
 * one.
 */
public final class Provenance {
  private static final String CORE_VERSION = "version";
  private static final String KIT_VERSION = "kit ";
  private static final String WORLD_NAME = "name";
  private static final int RANDOM_BYTES = 6;

  private final World world;
  private final MergeBases bases;

  /** The versions of the core and the kits, and the name of the world. */
  private final Table<String, String> facts;

  private final Table<String, ObjId> coreObjects;

  /** Each creation tag, under the first number that has it. */
  private final Table<Long, String> creationTags;

  private final NavigableMap<Long, String> creationTagsInOrder = new TreeMap<>();

  /**
   * The numbers that other worlds' objects were given here, under their numbers and creation tags.
   */
  private final Table<String, ObjId> renumbered;

  /** The same objects, under the numbers that the latest imported files gave them. */
  private final Table<Long, ObjId> theirNumbers;

  public Provenance(World world, MergeBases bases) {
    this.world = world;
    this.bases = bases;
    facts = world.open("world_facts", new TextCodec<>());
    coreObjects = world.open("core_objects", Codec.of(ObjId.class));
    creationTags = world.open("creation_tags", new TextCodec<>());
    creationTags.follow(
        (first, before, after) -> creationTagsInOrder.compute(first, (same, old) -> after));
    renumbered = world.open("renumbered", Codec.of(ObjId.class));
    theirNumbers = world.open("their_numbers", Codec.of(ObjId.class));
  }

  /** Empty if this world has no core. */
  public String coreVersion() {
    return facts.rows().getOrDefault(CORE_VERSION, "");
  }

  public void setCoreVersion(String version) {
    facts.put(CORE_VERSION, version);
  }

  /** Empty if this world has not merged that kit, or came from an export. */
  public String kitVersion(String kit) {
    return facts.rows().getOrDefault(KIT_VERSION + kit, "");
  }

  public void setKitVersion(String kit, String version) {
    facts.put(KIT_VERSION + kit, version);
  }

  /** The object that the core or a kit made under a name, whatever that name has come to mean. */
  public @Nullable ObjId coreObject(String key) {
    return coreObjects.get(key);
  }

  void setCoreObject(String key, ObjId object) {
    coreObjects.put(key, object);
  }

  /** All that is known of the core, for an export, so that its world can still be upgraded. */
  public CoolMap describeCore() {
    Map<Object, Object> rows = new TreeMap<>(Comparator.comparing(Object::toString));
    for (ObjId object : bases.objects(MergeBases.Kind.BUNDLED)) {
      rows.put(object.id(), bases.get(object, MergeBases.Kind.BUNDLED));
    }
    coreObjects.rows().forEach((key, object) -> rows.put("$" + key, object));
    if (!coreVersion().isEmpty()) {
      rows.put(CORE_VERSION, coreVersion());
    }
    CoolMap.Builder description = CoolMap.builder();
    rows.forEach(description::put);
    return description.build();
  }

  /** Takes back one entry of such a description. */
  public void restoreCore(Object key, Object value) {
    if (key instanceof Long id) {
      bases.put(new ObjId(id), MergeBases.Kind.BUNDLED, value.toString());
    } else if (CORE_VERSION.equals(key)) {
      setCoreVersion(value.toString());
    } else if (value instanceof ObjId object && key.toString().startsWith("$")) {
      setCoreObject(key.toString().substring(1), object);
    }
  }

  /** What this world signs its changes to other worlds' objects with. */
  String worldName() {
    return facts.rows().getOrDefault(WORLD_NAME, "");
  }

  public void setWorldName(String name) {
    facts.put(WORLD_NAME, name);
  }

  void ensureWorldName() {
    if (facts.get(WORLD_NAME) == null) {
      setWorldName(random());
    }
  }

  /** Draws the creation tag for the objects that are made from now on. */
  public void drawCreationTag() {
    creationTags.put(world.nextId(), random());
  }

  /** Notes that the numbers from this one up to the next free one were not this world's choice. */
  public void disownNumbersFrom(long first) {
    if (first < world.nextId()) {
      creationTags.put(first, "");
      drawCreationTag();
    }
  }

  /** The creation tag that this world gave to a number. */
  String creationTag(ObjId object) {
    Map.Entry<Long, String> range = creationTagsInOrder.floorEntry(object.id());
    return range == null ? "" : range.getValue();
  }

  /** The number that another world's object was given here in place of its own, if any. */
  @Nullable ObjId renumbered(String creationTag, ObjId number) {
    return renumbered.get(number + " " + creationTag);
  }

  void setRenumbered(String creationTag, ObjId number, ObjId here) {
    renumbered.put(number + " " + creationTag, here);
  }

  boolean hasRenumbered() {
    return !renumbered.isEmpty();
  }

  /** The object that another world's files mean by a number, if it has been renumbered here. */
  @Nullable ObjId meaningOf(ObjId theirNumber) {
    return theirNumbers.get(theirNumber.id());
  }

  void setMeaningOf(ObjId theirNumber, @Nullable ObjId here) {
    if (here == null) {
      theirNumbers.remove(theirNumber.id());
    } else {
      theirNumbers.put(theirNumber.id(), here);
    }
  }

  /** It need only differ from others, and a secure generator would slow every start. */
  private static String random() {
    byte[] bytes = new byte[RANDOM_BYTES];
    new SplittableRandom().nextBytes(bytes);
    return Base64.getUrlEncoder().encodeToString(bytes);
  }
}
