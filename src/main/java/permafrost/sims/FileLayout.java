package permafrost.sims;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import permafrost.lang.Identifier;
import permafrost.lang.Span;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Mapping;
import permafrost.sims.YamlNode.Scalar;

/** Where a YAML file has its declarations, its phrases and its COOL, for an editor. */
public final class FileLayout {
  /** What a key declares. */
  public enum Role {
    STATE,
    METHOD,
    ACTION
  }

  /** A key, in the form in which phrases use it, and the whole of its entry. */
  public record Declaration(Role role, Identifier name, Span span) {}

  private static final String COOL = "_cool";
  private static final Set<String> PHRASES_OF_ACTION =
      Set.of("guard", "requires", "condition", "effect", "result", "response", "score_if");

  private final ObjectFile file;
  private final String text;
  private final List<Declaration> declarations = new ArrayList<>();
  private final List<Span> phrases = new ArrayList<>();
  private final List<Span> code = new ArrayList<>();

  public FileLayout(ObjectFile file) {
    this.file = file;
    this.text = file.diagnostics().source().text();
    file.entries().forEach(this::addField);
  }

  /** The names that a key may have been given in COOL, the likeliest first. */
  public static List<String> memberNames(String key) {
    String name = Words.identifier(key);
    return List.of("own_" + name, "do_" + name, name);
  }

  /** The fields that mean something under these keys, outermost first, and what each holds. */
  public static SortedMap<String, String> fieldsUnder(List<String> keys) {
    List<String> path = keys.stream().map(Words::key).dropWhile("object"::equals).toList();
    SortedMap<String, String> fields = new TreeMap<>();
    if (path.isEmpty()) {
      FieldShape.FIELDS.forEach((field, shape) -> fields.put(field, shape.description));
    } else if (path.size() == 2 && Advertisements.FIELDS.contains(path.get(0))) {
      Action.FIELDS.forEach(field -> fields.put(field, "a field of an action"));
    }
    return fields;
  }

  public List<Declaration> declarations() {
    return declarations;
  }

  public List<Span> phrases() {
    return phrases;
  }

  /** The {@code _cool} fields, without their quotes or the line that opens a block. */
  public List<Span> code() {
    return code;
  }

  /** Where the object is given its id, or else its name. */
  public Span title() {
    YamlNode title = file.body().first("id", "name");
    return title == null ? file.span() : title.span();
  }

  private void addField(Entry field) {
    List<Entry> entries = field.value().entries();
    switch (field.name()) {
      case "state", "defaults" -> entries.forEach(entry -> declare(Role.STATE, entry));
      case "simulate" -> addPhrases(field.value());
      case "simulate" + COOL -> addCode(field.value());
      case "methods" + COOL -> entries.forEach(entry -> addMethod(entry, true));
      case "methods" -> entries.forEach(entry -> addMethod(entry, entry.name().endsWith(COOL)));
      case "advertisements", "actions", "commands" -> {
        entries.forEach(this::addAction);
        if (field.value() instanceof YamlNode.Sequence list) {
          list.items().forEach(this::addListedAction);
        }
      }
      case "exits" -> addBehaviour(field.value());
      default -> {
        if (field.name().startsWith("on_")) {
          field.value().items().stream().filter(Scalar.class::isInstance).forEach(this::addPhrases);
          addBehaviour(field.value());
        }
      }
    }
  }

  private void addMethod(Entry entry, boolean isCool) {
    if (entry.value() instanceof Mapping) {
      addAction(entry);
      return;
    }
    declare(Role.METHOD, entry);
    if (isCool) {
      addCode(entry.value());
    } else {
      addPhrases(entry.value());
    }
  }

  private void addListedAction(YamlNode action) {
    if (action instanceof Mapping fields
        && fields.first("action", "command") instanceof Scalar name) {
      addAction(new Entry(name, action));
    } else {
      addBehaviour(action);
    }
  }

  private void addAction(Entry action) {
    declare(Role.ACTION, action);
    addBehaviour(action.value());
  }

  /** Adds the guards and effects of actions or exits, however deep in lists and maps they are. */
  private void addBehaviour(YamlNode node) {
    if (node instanceof YamlNode.Sequence list) {
      list.items().forEach(this::addBehaviour);
    }
    for (Entry field : node.entries()) {
      if (field.name().endsWith(COOL)) {
        addCode(field.value());
      } else if (PHRASES_OF_ACTION.contains(field.name())) {
        addPhrases(field.value());
      } else {
        addBehaviour(field.value());
      }
    }
  }

  private void declare(Role role, Entry entry) {
    Span key = entry.key().span();
    Span value = entry.value().span();
    String bare = Words.key(entry.key().text().replaceFirst("\\(.*", ""));
    Identifier name = new Identifier(key, bare.replaceFirst(COOL + "$", ""));
    Span whole = new Span(Math.min(key.start(), value.start()), Math.max(key.end(), value.end()));
    declarations.add(new Declaration(role, name, whole));
  }

  private void addPhrases(YamlNode node) {
    node.items().forEach(item -> phrases.add(item.span()));
  }

  private void addCode(YamlNode node) {
    if (!(node instanceof Scalar scalar) || scalar.isNull()) {
      return;
    }
    int start = scalar.span().start();
    int end = scalar.span().end();
    if (text.startsWith("|", start) || text.startsWith(">", start)) {
      int lineEnd = text.indexOf('\n', start);
      code.add(new Span(lineEnd < 0 ? end : Math.min(lineEnd, end), end));
    } else if (text.startsWith("\"", start) || text.startsWith("'", start)) {
      code.add(new Span(start + 1, end - 1));
    } else {
      code.add(scalar.span());
    }
  }
}
