package permafrost.source.yaml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import permafrost.lang.Diagnostics;
import permafrost.lang.Names;
import permafrost.sims.ObjectFile;
import permafrost.source.Installer;
import permafrost.source.Mode;
import permafrost.source.NameResolver;
import permafrost.source.SourceFile;
import permafrost.source.yaml.YamlOrigins.Origin;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.Quota;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Settles which object each YAML file of an installation is about. */
public final class YamlFrontend implements Installer.Frontend {
  final Installer installer;
  final World world;
  final YamlOrigins origins;
  final List<YamlObject> objects = new ArrayList<>();
  final Neighbours neighbours;
  final Referents referents = new Referents(this);
  final YamlReferences references = new YamlReferences(this);

  /** Who owns the objects that this makes. */
  final WorldObject maker;

  /**
   * Where an export puts these files. A file only ever replaces an object of the same folder, so
   * the core, the demo, imports and each builder's pastes leave each other's objects alone.
   */
  final String folder;

  private final List<StrayFile> strays = new ArrayList<>();
  private final Set<ObjId> matched = new HashSet<>();

  public YamlFrontend(Installer installer, YamlOrigins origins) {
    this(installer, origins, installer.maker());
  }

  /** The maker may be a team of the editor's, whose members then share what they paste. */
  YamlFrontend(Installer installer, YamlOrigins origins, WorldObject maker) {
    this.installer = installer;
    this.maker = maker;
    world = installer.world();
    this.origins = origins;
    neighbours =
        new Neighbours(objects, origins, isPaste() ? installer.editor() : null, this::charge);
    folder =
        switch (installer.mode()) {
          case CORE -> "core/";
          case DEMO -> "demo/";
          case PASTE -> "pasted/" + maker.id() + "/";
          default -> "imported/";
        };
  }

  boolean isPaste() {
    return installer.mode() == Mode.PASTE;
  }

  /** Charges only a paste, since an import has been paid for by the size of its files. */
  void charge(long ticks) {
    world.charge(isPaste() ? ticks : 0);
  }

  @Override
  public void read(SourceFile file) {
    Diagnostics diagnostics = file.diagnostics();
    if (!ObjectFile.isYaml(file.path()) || diagnostics.hasErrors()) {
      return;
    }
    boolean isOnDisk = !isPaste() && !installer.mode().isBundled();
    String name = diagnostics.source().name();
    String onDisk = isOnDisk ? Path.of(name).toAbsolutePath().normalize().toString() : "";
    boolean mustBeObject = !isOnDisk || origins.readFrom(onDisk) != null;
    ObjectFile content =
        mustBeObject
            ? ObjectFile.read(diagnostics)
            : ObjectFile.read(diagnostics, why -> strays.add(new StrayFile(diagnostics, why)));
    if (content != null) {
      add(file.path(), onDisk, content);
    }
  }

  private YamlObject add(String path, String file, ObjectFile content) {
    YamlObject object = new YamlObject(this, path, file, content);
    objects.add(object);
    references.add(object);
    return object;
  }

  /** Adds a file that was not asked for, but that another one names. */
  YamlObject fetch(String path, String file, ObjectFile content) {
    YamlObject object = add(path, file, content);
    object.isOnlyAParent = true;
    match(object, this::isFromSameFile);
    number(object);
    return object;
  }

  /**
   * Ids are not unique and folders get moved, so the surest evidence is tried first, for all the
   * files, and no object is taken twice.
   */
  @Override
  public void identify() {
    boolean isAdventure = objects.stream().anyMatch(object -> object.content.isRoom());
    strays.forEach(stray -> stray.report(isAdventure));
    installer.clashes().replaced().forEach(origins::remove);
    if (isPaste()) {
      forgetDestroyedPastes();
    } else {
      objects.forEach(this::matchNumberInHeader);
      matchAll(
          (object, origin) -> object.header != null && object.header.path().equals(origin.path()));
    }
    matchAll(this::isFromSameFile);
    matchAll((object, origin) -> isAlike(object, origin) && hasSamePath(object, origin));
    matchAll(this::isAlike);
    objects.forEach(this::number);
    // Following a file's references can fetch more files.
    for (int i = 0; i < objects.size(); i++) {
      objects.get(i).followReferences(references);
      installer.add(objects.get(i));
    }
    references.noteRooms(objects);
  }

  /** No file brings a pasted object back, so the rows of destroyed ones would only pile up. */
  private void forgetDestroyedPastes() {
    for (Origin origin : paidFor(origins.in(folder))) {
      if (!origins.isLiving(origin)) {
        origins.remove(origin.object());
        installer.bases().forget(origin.object());
      }
    }
  }

  /** Charges a paste for going through some rows. */
  List<Origin> paidFor(List<Origin> rows) {
    charge((long) Ticks.YAML_KNOWN_OBJECT * rows.size());
    return rows;
  }

  /** Uses the number in an exported file's header, if its COOL file is or was imported too. */
  private void matchNumberInHeader(YamlObject object) {
    if (object.header == null) {
      return;
    }
    ObjId number = installer.clashes().numberHere(object.header.object());
    WorldObject live = world.find(number);
    Origin origin = origins.of(number);
    String id = object.content.id();
    boolean fits =
        installer.hasExportOf(number)
            ? origin == null || origin.id().equals(id)
            : origin == null && live != null && YamlParents.isYamlObject(world, live, id);
    if (fits && matched.add(number)) {
      object.id = number;
    }
  }

  private void matchAll(BiPredicate<YamlObject, Origin> isSame) {
    objects.forEach(object -> match(object, isSame));
  }

  private void match(YamlObject object, BiPredicate<YamlObject, Origin> isSame) {
    if (object.id != null) {
      return;
    }
    for (Origin origin : paidFor(origins.withId(object.content.id()))) {
      WorldObject live = world.find(origin.object());
      boolean wasGivenAway = isPaste() && live != null && !live.owner().equals(maker);
      if (!wasGivenAway && isSame.test(object, origin) && matched.add(origin.object())) {
        object.id = origin.object();
        return;
      }
    }
  }

  private boolean isFromSameFile(YamlObject object, Origin origin) {
    return origin.path().startsWith(folder)
        && !object.file.isEmpty()
        && object.file.equals(origin.file());
  }

  private boolean hasSamePath(YamlObject object, Origin origin) {
    return origin.path().equals(YamlOrigins.portable(folder + object.path));
  }

  /** An id that is only the name of a file says little: many folders have a mirror.yml. */
  private boolean isAlike(YamlObject object, Origin origin) {
    ObjectFile content = object.content;
    return origin.path().startsWith(folder)
        && (content.hasId() || content.name().equalsIgnoreCase(origin.name()));
  }

  /** Gives an object that matched none a number and, in an import, its id as a name if it can. */
  private void number(YamlObject object) {
    if (object.id != null) {
      return;
    }
    NameResolver names = installer.names();
    ObjId id = names.newId();
    object.id = id;
    String name = ObjectFile.key(object.content.id());
    if (!isPaste() && Names.isWellFormed(name) && !Names.isReserved(name) && isFree(name)) {
      names.declare(name, id);
      names.propose(name, id, /* replacesDestroyed= */ true);
    }
  }

  private boolean isFree(String name) {
    Object held = installer.names().lookUp(name);
    return held == null
        || (held instanceof ObjId id
            && world.find(id) == null
            && !installer.isNew(id)
            && !matched.contains(id)
            && installer.pendingFor(id).isEmpty());
  }

  /** Whether the file of an object has errors, which explain why the object is not there. */
  boolean hasFailed(ObjId object) {
    return objects.stream()
        .anyMatch(each -> each.id().equals(object) && each.diagnostics().hasErrors());
  }

  @Override
  public void finish() {
    Set<ObjId> contained = new HashSet<>();
    objects.forEach(object -> object.contains.forEach(link -> contained.add(link.object())));
    Placement placement = new Placement(world, references, contained);
    objects.forEach(object -> object.finish(placement));
    new RoomExits(this).install();
    if (isPaste() && !objects.isEmpty()) {
      requireRoomForPastes();
    }
  }

  /** The text is kept whole, comments and all, outside the objects whose bytes a quota counts. */
  private void requireRoomForPastes() {
    long kept = origins.in(folder).stream().mapToLong(Origin::bytes).sum();
    world.quotas().require(maker, Quota.BYTES, kept);
    Origin pasted = origins.of(objects.get(0).id());
    if (pasted != null) {
      world.quotas().requireHeadroom(world.payers().payerFor(maker), pasted.bytes());
    }
  }

  /** For a check, each phrase beside the COOL that it became. */
  public List<String> explanations() {
    return objects.stream().flatMap(object -> object.explanations.stream()).toList();
  }
}
