package permafrost.sims;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Span;
import permafrost.sims.YamlNode.Entry;
import permafrost.sims.YamlNode.Mapping;
import permafrost.sims.YamlNode.Scalar;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Literals;
import permafrost.value.Strings;

/**
 * Finds an object's actions and replies, in any of the fields and shapes that authors use for them,
 * and writes the {@code advertisements} map and the verbs that the core's {@code $advertiser}
 * needs.
 */
final class Advertisements {
  static final List<String> FIELDS = List.of("advertisements", "actions", "commands", "methods");

  private static final int MAX_NAME_LENGTH = 70;
  private static final Pattern VERB = Pattern.compile("[\\p{L}\\p{N}_'-]+");

  /** The core takes these for one command, so a guard on any of them must hold for all. */
  private static final List<String> TAKING = List.of("get", "take", "grab");

  private final TranslationDraft draft;
  private final Methods methods;
  private final Map<String, CoolMap> advertisements = new LinkedHashMap<>();
  private final Set<String> verbs = new LinkedHashSet<>();
  private final Set<Event> events = EnumSet.noneOf(Event.class);
  private boolean hasReplies;

  Advertisements(TranslationDraft draft, Methods methods) {
    this.draft = draft;
    this.methods = methods;
  }

  void translate() {
    for (String field : FIELDS) {
      YamlNode section = draft.file.get(field);
      if (section instanceof Mapping named) {
        named.entries().stream()
            .filter(entry -> entry.value() instanceof Mapping || !field.equals("methods"))
            .forEach(entry -> add(entry.key(), entry.value()));
      } else if (section instanceof YamlNode.Sequence) {
        section.items().forEach(this::addListed);
      }
    }
    for (Event event : Event.values()) {
      addFieldFor(event);
    }
    for (Exit exit : draft.file.exits()) {
      if (!exit.phrases().entries().isEmpty()) {
        advertiseUntyped("exit " + exit.id(), exit.phrases());
      }
    }
  }

  /** A field such as {@code on_enter} holds an effect, an action, or a list of actions. */
  private void addFieldFor(Event event) {
    YamlNode value = draft.file.get("on_" + event.word());
    if (value != null) {
      boolean areActions = value.items().stream().allMatch(Advertisements::isAction);
      for (YamlNode action : areActions ? value.items() : List.of(value)) {
        waitFor(event, areActions ? (Mapping) action : Mapping.of("effect", action));
      }
    }
  }

  /** YAML reads an unquoted "if lit: burn" as a map too. */
  private static boolean isAction(YamlNode node) {
    return node.entries().stream().anyMatch(field -> Action.FIELDS.contains(field.name()));
  }

  private void waitFor(Event event, Mapping fields) {
    if (event.hook == null && draft.file.isRoom()) {
      draft.diagnostics.warning(
          fields.span(), "nobody takes or drops a room, so this does nothing");
    }
    events.add(event);
    advertiseUntyped("on " + event.word(), fields);
  }

  /** The core sets off such an action by the name of its event. */
  private void advertiseUntyped(String event, Mapping fields) {
    String key = advertise(event, fields, List.of(), List.of());
    advertisements.computeIfPresent(key, (same, entry) -> entry.with("event", event));
  }

  void write() {
    if (!advertisements.isEmpty()) {
      var map = CoolMap.builder();
      advertisements.forEach(map::put);
      draft.members.set("advertisements", map.build());
    }
    for (String names : verbs) {
      draft.members.declare("verb " + Literals.print(names) + " = action_cmd;");
    }
    if (hasReplies) {
      List<String> body = List.of("this.answer_speech(speaker, words);");
      draft.members.method(draft.file.span(), "", "method hear(speaker, words)", body);
    }
    for (Event event : events) {
      if (event.hook != null) {
        List<String> body = List.of("this.notice_%s(traveller);".formatted(event.word()));
        draft.members.method(draft.file.span(), "", "method " + event.hook + "(traveller)", body);
      }
    }
  }

  private void addListed(YamlNode item) {
    if (item instanceof Scalar name && !name.isNull()) {
      add(name, new Scalar(name.span(), "", true));
    } else if (item instanceof Mapping fields
        && fields.first("action", "name", "verb", "command", "id") instanceof Scalar name) {
      add(name, fields);
    } else if (item instanceof Mapping fields
        && fields.first("trigger", "triggers", "when") != null) {
      add(null, fields);
    } else if (item instanceof Mapping one && one.entries().size() == 1) {
      add(one.entries().get(0).key(), one.entries().get(0).value());
    } else {
      draft.diagnostics.warning(
          item.span(), "this has no 'action' or 'trigger', so it does nothing");
    }
  }

  /** "RAISE, LOWER" is two actions with the same fields. A bare value is the effect. */
  private void add(@Nullable Scalar names, YamlNode value) {
    Span span = value.span();
    Mapping fields = value instanceof Mapping mapping ? mapping : Mapping.of("effect", value);
    if (addIfEvent(fields)) {
      return;
    }
    List<String> triggers =
        texts(fields.first("trigger", "triggers"))
            .map(Words::spoken)
            .filter(words -> !words.isEmpty())
            .toList();
    String listed = names == null ? "" : names.text();
    List<String> typeable =
        Stream.of(listed.split("[,/]", -1)).filter(Advertisements::isTypeable).toList();
    if (names == null && !triggers.isEmpty()) {
      advertise("reply to " + triggers.get(0), fields, List.of(), triggers);
    } else if (typeable.isEmpty()) {
      String message = "this needs a name or trigger of 1 to %s letters, so it does nothing";
      draft.diagnostics.warning(span, message.formatted(MAX_NAME_LENGTH));
    } else {
      typeable.forEach(
          name -> advertise(Words.spoken(name), fields, commands(name, fields), triggers));
    }
  }

  /**
   * Authors name an event under {@code when}, or as a {@code condition} on what the player does.
   */
  private boolean addIfEvent(Mapping fields) {
    String field = fields.get("when") != null ? "when" : "condition";
    if (!(fields.get(field) instanceof Scalar words)) {
      return false;
    }
    boolean mustBeEvent = field.equals("when");
    Event event = Event.named(words.text());
    if (event != null && (mustBeEvent || Words.of(words.text()).contains("player"))) {
      waitFor(event, fields.without(field));
      return true;
    } else if (mustBeEvent) {
      String hint = "write 'someone enters', 'someone leaves', 'it is taken' or 'it is dropped'";
      draft.diagnostics.warning(words.span(), "this is no event, so 'when' does nothing", hint);
    }
    return false;
  }

  private static boolean isTypeable(String name) {
    return name.length() <= MAX_NAME_LENGTH && !Words.of(name).isEmpty();
  }

  private static Stream<String> texts(@Nullable YamlNode node) {
    return Stream.ofNullable(node)
        .flatMap(list -> list.items().stream())
        .flatMap(item -> item instanceof Scalar scalar ? Stream.of(scalar.text()) : Stream.empty());
  }

  /** The ways to type an action. Each is bound as a verb, however its words are joined. */
  private List<String> commands(String name, Mapping fields) {
    Set<String> commands = new LinkedHashSet<>();
    List<String> forms = new ArrayList<>(List.of(name));
    texts(fields.get("aliases")).forEach(forms::add);
    if (TAKING.contains(Words.key(name))) {
      forms.addAll(TAKING);
    }
    for (String written : forms) {
      List<String> words = Words.of(written);
      if (isTypeable(written)) {
        commands.add(String.join(" ", words));
        bind(written, words);
      }
    }
    return new ArrayList<>(commands);
  }

  private void bind(String written, List<String> words) {
    String asWritten = Strings.fold(written.strip()).replaceFirst("(?s)\\s.*", "");
    verbs.add(
        Stream.of(String.join("-", words), String.join("_", words), words.get(0), asWritten)
            .filter(name -> VERB.matcher(name).matches())
            .distinct()
            .collect(Collectors.joining(" ")));
  }

  /** Gives the key that the action got. */
  private String advertise(
      String name, Mapping fields, List<String> commands, List<String> triggers) {
    CoolMap.Builder entry = new Action(draft, methods, name, fields).translate();
    String key = advertisements.containsKey(name) ? name + " " + (advertisements.size() + 1) : name;
    if (!commands.equals(List.of(key))) {
      entry.put("commands", CoolList.copyOf(commands));
    }
    if (!triggers.isEmpty()) {
      entry.put("triggers", CoolList.copyOf(triggers));
      hasReplies = true;
    }
    Entry buffField = fields.entry("buff");
    String buff = buffField == null ? null : draft.buffs.named(buffField);
    if (buff != null) {
      entry.put("buff", buff);
    }
    advertisements.put(key, entry.build());
    return key;
  }
}
