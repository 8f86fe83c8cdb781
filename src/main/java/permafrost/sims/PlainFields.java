package permafrost.sims;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Scalar;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;

/** Writes the fields that hold no phrases: what the object is called, its state and its data. */
final class PlainFields {
  /** "coins", but not "glass", "atlas", "cactus" or "lens". */
  private static final Pattern PLURAL = Pattern.compile("(?i)(?<!len|[sauio'])s$");

  /** With this, the core goes by the sound of the name. */
  private static final String USUAL_ARTICLE = "a/an";

  /** In characters. The core ignores all of an object's aliases if together they are longer. */
  private static final int MAX_ALIASES_LENGTH = 280;

  private final TranslationDraft draft;
  private final ObjectFile file;
  private final MemberText members;
  private final StateVariables state;

  PlainFields(TranslationDraft draft) {
    this.draft = draft;
    file = draft.file;
    members = draft.members;
    state = draft.state;
  }

  void write() {
    writeAppearance();
    if (file.isRoom()) {
      writeRoom();
    } else {
      writeHandling();
    }
    writeState();
    if (!draft.buffs.isEmpty()) {
      members.set("grants", draft.buffs.toValue());
    }
    members.set("data", data());
    Set<String> known = FieldShape.FIELDS.keySet();
    List<Entry> fields = new ArrayList<>(file.entries());
    // A field that a phrase has made state is meant as it is spelt.
    fields.removeIf(field -> !known.contains(field.name()) && state.isDeclared(field.name()));
    fields.removeIf(field -> file.isRoom() && FieldShape.ROOM_FIELDS.containsKey(field.name()));
    draft.warnOfMisspelt(fields, known);
  }

  private void writeAppearance() {
    String name = file.name();
    members.set("id", file.id());
    members.set("name", name);
    writeGrammar(name);
    List<String> aliases = new ArrayList<>(file.texts("aliases"));
    if (withinLimit(aliases).size() < aliases.size()) {
      draft.diagnostics.warning(file.span(), "the aliases are too long, so the last are left out");
    }
    if (!file.id().equalsIgnoreCase(name) && !aliases.contains(file.id())) {
      aliases.add(file.id());
    }
    members.set("aliases", CoolList.copyOf(withinLimit(aliases)));
    if (file.get("type") != null) {
      members.set("types", CoolList.copyOf(file.texts("type")));
    }
    for (String field : List.of("emoji", "description", "examine")) {
      YamlNode node = file.get(field);
      if (node != null && FieldShape.TEXTS.fits(node)) {
        List<String> paragraphs = node.items().stream().map(draft::written).toList();
        members.set(field, String.join("\n", paragraphs).stripTrailing());
      }
    }
  }

  /** As many of some names as the core will take for aliases. */
  static List<String> withinLimit(List<String> names) {
    int kept = 0;
    int length = -2;
    while (kept < names.size() && (length += names.get(kept).length() + 2) <= MAX_ALIASES_LENGTH) {
      kept++;
    }
    return names.subList(0, kept);
  }

  /** The {@code plural} is the name for several, or true if the name is one already. */
  private void writeGrammar(String name) {
    Boolean isPlural = file.flag("plural");
    if (file.get("article") instanceof Scalar article) {
      boolean isNone = article.text().matches("(?i)none|no|false");
      members.set("article", isNone ? "" : Words.oneLine(article.text()));
    } else if (isPlural != null) {
      members.set("article", isPlural ? "some" : USUAL_ARTICLE);
    } else if (!file.isRoom()
        && file.get("plural") == null
        && !articleFor(name).equals(USUAL_ARTICLE)) {
      members.set("article", articleFor(name));
    }
    if (isPlural == null && file.get("plural") instanceof Scalar plural) {
      members.set("plural", Words.oneLine(plural.text()));
    }
    if (file.get("gender") instanceof Scalar gender) {
      String word = Words.key(gender.text());
      if (word.matches("male|female|neuter")) {
        members.set("gender", word);
      } else {
        draft.diagnostics.warning(gender.span(), "a gender is male, female or neuter");
      }
    }
  }

  static String articleFor(String name) {
    if (name.matches("(?i)(the|a|an) .*")) {
      return "";
    }
    return PLURAL.matcher(name.replaceFirst("(?i) of .*", "")).find() ? "some" : USUAL_ARTICLE;
  }

  private void writeRoom() {
    boolean isUnlit =
        file.get("lighting") instanceof Scalar light && light.text().matches("(?i)none|dark");
    Boolean stated = file.flag("dark") != null ? file.flag("dark") : file.flag("requires_light");
    members.declare("dark = " + (stated != null ? stated : isUnlit) + ";");
    if (file.get("area") instanceof Scalar area) {
      members.set("area", Words.oneLine(area.text()));
    }
    var details = CoolMap.builder();
    for (Entry detail : file.entries("details")) {
      details.put(detail.key().text(), draft.written(detail.value()).strip());
    }
    members.set("details", details.build());
  }

  private void writeHandling() {
    Boolean stated = file.flag("takeable") != null ? file.flag("takeable") : file.flag("portable");
    members.declare("portable = " + (stated != null ? stated : draft.facts.isPortable()) + ";");
    if (draft.facts.coreNames().contains("capacity")
        && file.get("capacity") instanceof Scalar size
        && FieldShape.count(size) >= 0) {
      members.set("capacity", FieldShape.count(size));
    }
  }

  private void writeState() {
    var defaults = CoolMap.builder();
    for (StateVariable variable : state.all()) {
      members.declare(state.declaration(variable));
      defaults.put(variable.name(), variable.defaultValue());
    }
    if (!state.all().isEmpty()) {
      members.set("defaults", defaults.build());
    }
  }

  private @Nullable FieldShape shapeOf(String field) {
    FieldShape inRoom = file.isRoom() ? FieldShape.ROOM_FIELDS.get(field) : null;
    return inRoom != null ? inRoom : FieldShape.FIELDS.get(field);
  }

  /** The fields that have no meaning or the wrong shape, and have not become state. */
  private CoolMap data() {
    var data = CoolMap.builder();
    for (Entry field : file.entries()) {
      FieldShape shape = field.equals(file.entry(field.name())) ? shapeOf(field.name()) : null;
      boolean fits = shape != null && (field.value().isNull() || shape.fits(field.value()));
      if (shape != null && !fits) {
        file.warnOfShape(field, shape.description);
      }
      if (!fits && !state.isDeclared(field.name())) {
        data.put(field.key().text(), field.value().value());
      }
    }
    return data.build();
  }
}
