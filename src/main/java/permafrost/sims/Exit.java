package permafrost.sims;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Span;
import permafrost.sims.ObjectFile.Reference;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Mapping;
import permafrost.sims.YamlNode.Scalar;
import permafrost.value.CoolList;
import permafrost.value.Values;

/** One entry of a room's {@code exits}, as it is written. */
public final class Exit {
  /** As many as the core lets a builder dig from one room. */
  private static final int MAX_EXITS = 500;

  private static final Set<String> PHRASE_FIELDS =
      Set.of("guard", "requires", "condition", "guard_cool", "effect", "effect_cool");

  private static final String DIRECTION = "(north|south)(east|west)?|east|west|up|down|in|out";

  private final String id;
  private final Span span;
  private final Mapping fields;
  private final Set<String> otherIds;

  private Exit(Scalar name, YamlNode value, Set<String> otherIds) {
    id = Words.truncate(Words.spoken(name.text()), ObjectFile.MAX_NAME_LENGTH);
    span = name.span();
    fields = value instanceof Mapping mapping ? mapping : Mapping.of("to", value);
    this.otherIds = otherIds;
  }

  /** The exits in a map by name, or in a list. Warns of any that has no name of its own. */
  static List<Exit> allOf(ObjectFile room) {
    List<Exit> exits = new ArrayList<>();
    Set<String> ids = new LinkedHashSet<>();
    YamlNode section = room.get("exits");
    for (YamlNode item : section == null ? List.<YamlNode>of() : section.items()) {
      for (Entry entry : entries(item, room)) {
        Exit exit = new Exit(entry.key(), entry.value(), ids);
        if (exits.size() == MAX_EXITS) {
          room.diagnostics().error(exit.span, "a room may have " + MAX_EXITS + " exits");
          return exits;
        } else if (!exit.id.isEmpty() && ids.add(exit.id)) {
          exits.add(exit);
        } else {
          room.diagnostics().warning(exit.span, "this exit needs a name of its own");
        }
      }
    }
    return exits;
  }

  private static List<Entry> entries(YamlNode item, ObjectFile room) {
    if (item instanceof Mapping one && one.first("direction", "name") instanceof Scalar name) {
      return List.of(new Entry(name, item));
    } else if (!(item instanceof Mapping)) {
      String message = "this is no exit, so it is left out";
      room.diagnostics().warning(item.span(), message, "write 'north: ../hall/'");
    }
    return item.entries();
  }

  /** Its key in the room's file, which tells it from the room's other exits. */
  public String id() {
    return id;
  }

  public Span span() {
    return span;
  }

  public @Nullable Reference destination() {
    return reference(fields.first("to", "destination", "leads_to", "room"));
  }

  /** The thing that fits its lock. */
  public @Nullable Reference key() {
    return reference(
        fields.get("lock") instanceof Mapping lock ? lock.get("key") : fields.get("key"));
  }

  private static @Nullable Reference reference(@Nullable YamlNode node) {
    return node instanceof Scalar text && !text.text().isBlank()
        ? new Reference(Words.oneLine(text.text()), text.span())
        : null;
  }

  public boolean isDoor() {
    boolean isCalledOne = fields.get("door") != null && flag("door", true);
    return isCalledOne || isLocked() || fields.first("lock", "key", "open", "closed") != null;
  }

  private boolean isLocked() {
    return flag("locked", fields.first("lock", "key") != null);
  }

  private boolean flag(String field, boolean otherwise) {
    Boolean truth = fields.get(field) instanceof Scalar value ? value.truth() : null;
    return truth == null ? otherwise : truth;
  }

  private String name() {
    if (fields.first("door", "name") instanceof Scalar name && name.truth() == null) {
      return Words.truncate(Words.oneLine(name.text()), ObjectFile.MAX_NAME_LENGTH);
    }
    return isDoor() && id.matches(DIRECTION) ? id + " door" : id;
  }

  /** Its name and then its aliases, without any that is the id of another of the room's exits. */
  public List<String> names() {
    Set<String> names = new LinkedHashSet<>(List.of(name(), id));
    Stream.concat(
            fields.itemsOf("direction", "aliases").stream().map(Exit::reference),
            Stream.of(isDoor() ? new Reference("door", span) : null))
        .flatMap(Stream::ofNullable)
        .map(Reference::text)
        .filter(alias -> !otherIds.contains(Words.spoken(alias)))
        .forEach(names::add);
    return PlainFields.withinLimit(List.copyOf(names));
  }

  /** The core's variables that say how it looks. */
  public Map<String, Object> appearance() {
    List<String> names = names();
    Map<String, Object> variables = new LinkedHashMap<>();
    variables.put("name", names.get(0));
    variables.put("aliases", CoolList.copyOf(names.subList(1, names.size())));
    variables.put("description", text("description"));
    variables.put("leave_msg", text("message").replace("%", "%%"));
    return variables;
  }

  private String text(String field) {
    return fields.get(field) instanceof Scalar text ? text.text().strip() : "";
  }

  /** The core's variables that change in play, with the values that they start at. */
  public Map<String, Object> state() {
    Map<String, Object> variables = new LinkedHashMap<>();
    variables.put("hidden", Values.of(flag("hidden", false)));
    variables.put("open", Values.of(!isLocked() && flag("open", !flag("closed", isDoor()))));
    if (isDoor()) {
      variables.put("locked", Values.of(isLocked()));
    }
    return variables;
  }

  /** Its guard and effect, which are an action of its room. */
  Mapping phrases() {
    List<Entry> phrases =
        fields.entries().stream().filter(field -> PHRASE_FIELDS.contains(field.name())).toList();
    return new Mapping(fields.span(), phrases, false);
  }
}
