package permafrost.source.yaml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.sims.Translation;
import permafrost.sims.WorldFacts;
import permafrost.source.Definition;
import permafrost.source.DefinitionDraft;
import permafrost.source.Installer;
import permafrost.source.Merge;
import permafrost.source.MergeBases.Kind;
import permafrost.source.Mode;
import permafrost.source.ObjectSource;
import permafrost.source.Part;
import permafrost.source.yaml.YamlOrigins.Origin;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.Role;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** One YAML file of an installation. It is read by translating it to COOL. */
final class YamlObject implements ObjectSource {
  /** An entry of {@code inherits} or {@code contains}, and the object that it names. */
  record Link(Reference entry, ObjId object) {
    /** For an entry of {@code contains} that is only the name of a plain thing. */
    Link(Reference entry) {
      this(entry, ObjId.NOTHING);
    }
  }

  /** Where it is in the imported folder. */
  final String path;

  /** Where it is on this machine, or empty if it is no file there. */
  final String file;

  final ObjectFile content;
  final @Nullable YamlHeader header;
  final List<Link> contains = new ArrayList<>();
  @Nullable ObjId id;

  /** Whether it was not asked for, and is here only because another file inherits from it. */
  boolean isOnlyAParent;

  List<String> explanations = List.of();

  private final YamlFrontend frontend;
  private final Installer installer;
  private final World world;
  private final List<Link> inherits = new ArrayList<>();
  private Set<String> stateKeys = Set.of();
  private Map<String, ObjId> referents = Map.of();
  private boolean isNew;
  private boolean isInstalled;

  /** Whether it is an unedited export, whose COOL file says all that it does and more. */
  private boolean isRedundant;

  YamlObject(YamlFrontend frontend, String path, String file, ObjectFile content) {
    this.frontend = frontend;
    this.installer = frontend.installer;
    this.world = frontend.world;
    this.file = file;
    this.content = content;
    YamlHeader found = YamlHeader.of(content.diagnostics().source().text());
    if (found != null) {
      content.assumeId(found.id());
    } else if (content.isRoom() && ObjectFile.isRoomOfFolder(path)) {
      Path folder = Path.of(file.isEmpty() ? path : file).getParent();
      content.assumeId(String.valueOf(folder == null ? "room" : folder.getFileName()));
    }
    this.header = frontend.isPaste() ? null : found;
    this.path = frontend.isPaste() ? ObjectFile.key(content.id()) : path;
  }

  @Override
  public ObjId id() {
    return Objects.requireNonNull(id);
  }

  @Override
  public String name() {
    return "'" + content.id() + "' (" + id + ")";
  }

  @Override
  public Diagnostics diagnostics() {
    return content.diagnostics();
  }

  @Override
  public Span header() {
    return content.span();
  }

  @Override
  public @Nullable ObjId impliedOwner() {
    return frontend.maker.isTeam() ? frontend.maker : null;
  }

  /** Whether this installation has made or merged its object from the text. */
  boolean isLoaded() {
    return isInstalled && !isRedundant;
  }

  boolean isNew() {
    return isNew;
  }

  private String text() {
    return YamlHeader.body(diagnostics().source().text());
  }

  private @Nullable Origin last() {
    return frontend.origins.of(id());
  }

  void followReferences(YamlReferences references) {
    boolean isThere = world.find(id()) != null || installer.hasExportOf(id());
    boolean staysDestroyed = last() != null && !installer.mode().resets();
    isRedundant = header != null && !header.isEdited() && (isThere || staysDestroyed);
    if (isRedundant) {
      return;
    }
    content.inherits().forEach(entry -> references.follow(this, entry, "inherits", inherits));
    List<String> filled = new ArrayList<>(isThere ? filledEarlier() : List.of());
    for (Reference entry : content.contains()) {
      if (!filled.remove(entry.text())) {
        references.follow(this, entry, "contains", contains);
      }
    }
  }

  /** The {@code contains} entries that an object which is there already has had put in it. */
  private List<String> filledEarlier() {
    Origin last = last();
    return last != null ? last.filled() : content.contains().stream().map(Reference::text).toList();
  }

  @Override
  public List<ObjId> parents() {
    List<ObjId> parents = new ArrayList<>(inherits.stream().map(Link::object).toList());
    for (String name : YamlParents.FROM_CORE) {
      if (installer.names().lookUp(name) instanceof ObjId object) {
        parents.add(object);
      }
    }
    return parents;
  }

  @Override
  public @Nullable DefinitionDraft read(Definition live) {
    WorldObject object = world.find(id());
    isNew = object == null;
    // A merge prints each variable, to take its fingerprint.
    frontend.charge(object == null ? 0 : object.state().bytes() / Ticks.ELEMENTS_PER_TICK);
    if (installer.mode() == Mode.CORE && !YamlParents.areInCore(world)) {
      // A world that destroyed what YAML is built on must still take a newer core.
      return null;
    } else if (!isRedundant) {
      List<WorldObject> parents = YamlParents.withBase(world, namedParents(), content);
      return diagnostics().hasErrors() ? null : translate(content, parents, object);
    } else if (object != null && last() == null) {
      remember(asFirstLoaded(object), Set.of());
    }
    return null;
  }

  /** The base for later merges. Any warnings were given when the text was first loaded. */
  private Definition asFirstLoaded(WorldObject object) {
    if (!YamlParents.areInCore(world)) {
      return Definition.EMPTY;
    }
    ObjectFile again = ObjectFile.read(new Diagnostics(diagnostics().source()));
    Objects.requireNonNull(again).assumeId(content.id());
    return translate(again, object.parents(), object).definition();
  }

  private List<WorldObject> namedParents() {
    List<WorldObject> parents = new ArrayList<>();
    for (Link link : inherits) {
      ObjId parent = link.object();
      String refusal = installer.parentRefusal(id(), parent, "'" + link.entry().text() + "'");
      if (refusal == null) {
        parents.add(world.get(parent));
      } else if (world.find(parent) != null || !installer.pendingFor(parent).isEmpty()) {
        diagnostics().error(link.entry().span(), refusal);
      } else if (!frontend.hasFailed(parent)) {
        YamlReferences.warnOfMissing(this, link.entry(), "inherits");
      }
    }
    return parents;
  }

  private DefinitionDraft translate(
      ObjectFile yaml, List<WorldObject> parents, @Nullable WorldObject object) {
    WorldFacts facts =
        new YamlParents(world, parents, frontend::charge)
            .facts(object, frontend.neighbours, frontend.referents.finderFor(this));
    boolean mayHoldCode = installer.editor().role().compareTo(Role.PROGRAMMER) >= 0;
    Translation translation = Translation.of(yaml, facts, mayHoldCode, frontend::charge);
    referents = translation.referents();
    stateKeys =
        translation.state().keySet().stream().map(Part.Field::keyOf).collect(Collectors.toSet());
    explanations =
        installer.mode() == Mode.CHECK && !isRedundant ? translation.explain() : List.of();
    String members = translation.members();
    frontend.charge(Parser.ticksFor(members));
    Diagnostics faults = new Diagnostics(new SourceText("", members), translation::report);
    WorldObject author = object == null ? frontend.maker : object.owner();
    DefinitionDraft draft = new DefinitionDraft(installer, faults, author, Definition.EMPTY);
    draft.setParents(List.copyOf(parents), new Span(0, 0));
    draft.read(Parser.members(faults));
    return draft.placingVerbs();
  }

  @Override
  public Merge.Base base() {
    return Merge.Base.of(installer.bases().get(id(), Kind.YAML));
  }

  @Override
  public void remember(Definition given, Set<String> conflicts) {
    installer.bases().put(id(), Kind.YAML, base().fingerprints().updatedTo(given, conflicts));
    isInstalled = true;
  }

  /** Puts the object and its contents in their places, and keeps its text. */
  void finish(Placement placement) {
    if (!isInstalled) {
      return;
    }
    WorldObject object = world.get(id());
    List<String> filled = new ArrayList<>(isNew ? List.of() : filledEarlier());
    try {
      if (isLoaded()) {
        Referents.bind(world, object, referents);
      }
      if (isLoaded() && content.isRoom()) {
        placement.keepNowhere(object);
      }
      if (isNew && !frontend.isPaste()) {
        placement.place(this, object);
      }
    } catch (CoolError refusal) {
      diagnostics().error(header(), String.valueOf(refusal.getMessage()));
    }
    for (Link link : contains) {
      if (placement.pack(this, object, link)) {
        filled.add(link.entry().text());
      }
    }
    Origin last = last();
    String wantedPath = header != null ? header.path() : frontend.folder + path;
    frontend.origins.put(
        new Origin(
            object,
            last != null ? last.path() : frontend.origins.freePath(wantedPath, object),
            header != null && last != null ? last.file() : file,
            content.id(),
            content.name(),
            text(),
            filled));
  }

  /** Compares texts, since some fields, such as the location, are in no definition. */
  @Override
  public boolean hasChanged(Definition given) {
    Origin last = last();
    return last == null || !last.text().equals(text());
  }

  @Override
  public boolean isPartial() {
    return header != null;
  }

  @Override
  public boolean isHandWritten() {
    return header == null && !installer.mode().isBundled();
  }

  /**
   * With no earlier text there is no base to merge against. That is so for an edited export that
   * comes with its COOL file, and the edited YAML is then the newer of the two.
   */
  @Override
  public boolean overwrites() {
    return last() == null;
  }

  @Override
  public boolean hasClauses() {
    return false;
  }

  @Override
  public boolean isGameState(String key) {
    return stateKeys.contains(key);
  }
}
