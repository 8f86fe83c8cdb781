package permafrost.sims;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostic;
import permafrost.lang.Diagnostics;
import permafrost.lang.Span;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Mapping;
import permafrost.sims.YamlNode.Scalar;
import permafrost.value.Strings;

/**
 * One object as its YAML text gives it: its fields, and the other objects that it names. Nothing
 * here depends on a world.
 */
public final class ObjectFile {
  /** Fields that count beside {@code object:} as they do inside it. */
  private static final Set<String> BEHAVIOUR =
      Set.of("inherits state defaults methods simulate advertisements actions commands".split(" "));

  /** The message for YAML that is sound, but is about something else. */
  public static final String NO_OBJECT = "no object here";

  /** The core does not show a name that is longer than this. */
  public static final int MAX_NAME_LENGTH = 100;

  /** Another object, named by a path, an id or a {@code $name}. */
  public record Reference(String text, Span span) {}

  private final Diagnostics diagnostics;
  private final Mapping body;
  private final Map<String, Entry> fields = new LinkedHashMap<>();
  private final List<Entry> outside = new ArrayList<>();
  private final boolean isRoom;
  private final List<Exit> exits;
  private @Nullable String earlierId;

  private ObjectFile(Diagnostics diagnostics, Mapping document, Mapping body, boolean isRoom) {
    this.diagnostics = diagnostics;
    this.body = body;
    this.isRoom = isRoom;
    body.entries().forEach(entry -> fields.put(entry.name(), entry));
    if (!document.span().equals(body.span())) {
      document.entries().stream()
          .filter(e -> !e.name().equals(isRoom ? "room" : "object"))
          .forEach(this::adopt);
    }
    // A map in place of a list of parents holds the inherited fields themselves.
    entries("inherits").forEach(entry -> fields.putIfAbsent(entry.name(), entry));
    exits = isRoom ? Exit.allOf(this) : List.of();
  }

  private void adopt(Entry sibling) {
    boolean counts =
        BEHAVIOUR.contains(sibling.name())
            || (isRoom && FieldShape.ROOM_FIELDS.containsKey(sibling.name()));
    if (counts && !fields.containsKey(sibling.name())) {
      fields.put(sibling.name(), sibling);
    } else {
      outside.add(sibling);
    }
  }

  /** Whether a file of this name is YAML. */
  public static boolean isYaml(String path) {
    String lower = Strings.fold(path);
    return lower.endsWith(".yml") || lower.endsWith(".yaml");
  }

  /** Whether a file of this name is the room of its folder. */
  public static boolean isRoomOfFolder(String path) {
    return stem(path).equalsIgnoreCase("room");
  }

  /** Reads the text of the diagnostics. Gives null, and reports why, if it holds no object. */
  public static @Nullable ObjectFile read(Diagnostics diagnostics) {
    return read(diagnostics, why -> diagnostics.error(why.span(), why.message(), why.hint()));
  }

  /** The same, but leaves it to the caller how bad it is that there is no object. */
  public static @Nullable ObjectFile read(Diagnostics diagnostics, Consumer<Diagnostic> refusal) {
    Diagnostics reading = new Diagnostics(diagnostics.source());
    YamlNode document = new YamlReader(reading).read();
    ObjectFile file = document instanceof Mapping top ? of(top, diagnostics) : null;
    if (file == null && document != null) {
      String hint = "expected 'object:' or 'room:' with fields under it, or a 'name' or an 'id'";
      reading.error(document.span(), NO_OBJECT, hint);
    }
    for (Diagnostic found : reading.all()) {
      if (found.severity() == Diagnostic.Severity.ERROR) {
        refusal.accept(found);
      } else if (file != null) {
        diagnostics.warning(found.span(), found.message(), found.hint());
      }
    }
    return file;
  }

  private static @Nullable ObjectFile of(Mapping top, Diagnostics diagnostics) {
    if (top.get("object") instanceof Mapping body && !body.entries().isEmpty()) {
      return new ObjectFile(diagnostics, top, body, /* isRoom= */ false);
    } else if (Stream.of("id", "name").anyMatch(field -> top.get(field) instanceof Scalar)) {
      return new ObjectFile(diagnostics, top, top, isRoomOfFolder(diagnostics.source().name()));
    } else if (top.get("room") instanceof Mapping body && !body.entries().isEmpty()) {
      return new ObjectFile(diagnostics, top, body, /* isRoom= */ true);
    }
    return null;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  /** Where the object's fields begin, for a report about the whole of it. */
  public Span span() {
    return new Span(body.span().start(), body.span().start());
  }

  /** Gives an object with no id the one that it had before its file was renamed by an export. */
  public void assumeId(String id) {
    earlierId = Words.oneLine(YamlReader.withoutControls(id));
  }

  public boolean hasId() {
    return text("id") != null;
  }

  /** The id as written; else the name of the file; else, for pasted text, the object's name. */
  public String id() {
    String id = text("id");
    if (id != null) {
      return id;
    }
    if (earlierId != null) {
      return earlierId;
    }
    String source = diagnostics.source().name();
    String name = text("name");
    return isYaml(source) || name == null ? stem(source) : String.join("-", Words.of(name));
  }

  /** A path without its folders and its YAML ending. */
  public static String stem(String path) {
    int start = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
    return path.substring(start).replaceFirst("(?i)\\.ya?ml$", "");
  }

  /** What ids and names are compared by: "Brass Key" and "brass-key" give the same. */
  public static String key(String idOrName) {
    return Words.key(idOrName);
  }

  public String name() {
    String name = text("name");
    return Words.truncate(name != null ? name : id().replaceAll("[-_]", " "), MAX_NAME_LENGTH);
  }

  /** The core's {@code article} for a thing of which only the name is known. */
  public static String articleFor(String name) {
    return PlainFields.articleFor(name);
  }

  /** Whether it is there only to be inherited from. */
  public boolean isPrototype() {
    return "prototype".equalsIgnoreCase(text("type"));
  }

  public boolean isContainer() {
    Boolean stated = flag("container");
    return !isRoom && (stated != null ? stated : !contains().isEmpty());
  }

  public boolean isRoom() {
    return isRoom;
  }

  /** Whether it asks to be the room by which its folder is entered. */
  public boolean isStart() {
    return Boolean.TRUE.equals(flag("start"));
  }

  public List<Exit> exits() {
    return exits;
  }

  public List<Reference> inherits() {
    return references("inherits");
  }

  public List<Reference> contains() {
    Stream<String> lists = isRoom ? Stream.of("contains", "objects") : Stream.of("contains");
    return lists.flatMap(field -> references(field).stream()).toList();
  }

  /** The {@code location}, which may be a {@code $name}, the id of a room, or only prose. */
  public @Nullable Reference location() {
    return references("location").stream().findFirst().orElse(null);
  }

  /** Its id, its name and its aliases. */
  public List<String> titles() {
    return Stream.concat(Stream.of(id(), name()), texts("aliases").stream()).toList();
  }

  /** The keys that a title answers to: "Old Oil Lamp" is also an oil lamp and a lamp. */
  public static List<String> endings(String title) {
    return Words.endings(Words.truncate(title, MAX_NAME_LENGTH));
  }

  /** The keys of all that a phrase might call this object. */
  public Set<String> nouns() {
    List<String> titles = new ArrayList<>(titles());
    titles.addAll(texts("type"));
    Set<String> nouns = new LinkedHashSet<>();
    for (String title : titles) {
      nouns.add(Words.key(title));
      nouns.addAll(Words.of(title));
    }
    return nouns;
  }

  /** Whether a field, or an entry of the state or the defaults, has this key. */
  public boolean defines(String key) {
    return fields.containsKey(key) || hasEntry("state", key) || hasEntry("defaults", key);
  }

  boolean hasEntry(String field, String key) {
    return get(field) instanceof Mapping map && map.entry(key) != null;
  }

  Mapping body() {
    return body;
  }

  /** Every field, then whatever else stands beside {@code object:}. */
  List<Entry> entries() {
    return Stream.concat(fields.values().stream(), outside.stream()).toList();
  }

  /** The entries of a field, if it is a map. */
  List<Entry> entries(String field) {
    return get(field) instanceof Mapping map ? map.entries() : List.of();
  }

  @Nullable Entry entry(String field) {
    return fields.get(field);
  }

  /** The value of a field, unless it is missing or null. */
  @Nullable YamlNode get(String field) {
    Entry entry = fields.get(field);
    return entry == null || entry.value().isNull() ? null : entry.value();
  }

  @Nullable Boolean flag(String field) {
    if (!(get(field) instanceof Scalar scalar)) {
      return null;
    }
    return scalar.number() instanceof Long number ? Boolean.valueOf(number != 0) : scalar.truth();
  }

  /** The texts of a field that is one text or a list of them. */
  List<String> texts(String field) {
    return references(field).stream().map(Reference::text).toList();
  }

  /** Reports a value of a shape that means nothing in its field. */
  void warnOfShape(Entry field, String expected) {
    String message = "'%s' should be %s, so it is only kept as data";
    diagnostics.warning(field.key().span(), message.formatted(field.key().text(), expected));
  }

  private @Nullable String text(String field) {
    return get(field) instanceof Scalar scalar && !scalar.text().isBlank()
        ? Words.oneLine(scalar.text())
        : null;
  }

  private List<Reference> references(String field) {
    YamlNode node = get(field);
    List<Reference> references = new ArrayList<>();
    for (YamlNode item : node == null ? List.<YamlNode>of() : node.items()) {
      if (item instanceof Scalar scalar && !scalar.isNull() && !scalar.text().isBlank()) {
        references.add(new Reference(Words.oneLine(scalar.text()), scalar.span()));
      }
    }
    return references;
  }
}
