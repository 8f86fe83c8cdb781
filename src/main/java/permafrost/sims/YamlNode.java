package permafrost.sims;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Span;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Literals;
import permafrost.value.Strings;
import permafrost.value.Values;

/** A piece of a YAML document, and where it stands in the text. */
sealed interface YamlNode {
  Span span();

  /** The COOL value. COOL has no null, so that becomes the empty string. */
  Object value();

  default boolean isNull() {
    return false;
  }

  /** The items of a list. Authors leave out the list around a single item. */
  default List<YamlNode> items() {
    return isNull() ? List.of() : List.of(this);
  }

  /** The entries of a map. Anything else has none. */
  default List<Entry> entries() {
    return List.of();
  }

  /** The number that a scalar spells, in quotes or not. */
  default @Nullable Number number() {
    return null;
  }

  /** The truth value that a scalar spells, in quotes or not. */
  default @Nullable Boolean truth() {
    return null;
  }

  /** Only a plain scalar, one without quotes, can be anything but text. */
  record Scalar(Span span, String text, boolean isPlain) implements YamlNode {
    private static final Pattern NULL = Pattern.compile("|~|null", Pattern.CASE_INSENSITIVE);
    private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]+");
    private static final Pattern OTHER_BASE = Pattern.compile("0x[0-9a-fA-F]+|0o[0-7]+");
    private static final Pattern DECIMAL =
        Pattern.compile("[-+]?([0-9]++(\\.[0-9]*+)?|\\.[0-9]++)([eE][-+]?[0-9]++)?");

    @Override
    public boolean isNull() {
      return isPlain && NULL.matcher(text).matches();
    }

    /** Takes "off" and "no" too, which YAML 1.2 reads as text, and COOL would find true. */
    @Override
    public @Nullable Boolean truth() {
      return switch (Strings.fold(text.strip())) {
        case "true", "yes", "on" -> true;
        case "false", "no", "off" -> false;
        default -> null;
      };
    }

    @Override
    public @Nullable Number number() {
      return number(text);
    }

    /** Reads YAML 1.2's numbers. One that COOL cannot hold, as ".inf" is, stays text. */
    static @Nullable Number number(String text) {
      try {
        if (INTEGER.matcher(text).matches()) {
          return Long.valueOf(text);
        } else if (OTHER_BASE.matcher(text).matches()) {
          return Long.valueOf(text.substring(2), text.charAt(1) == 'x' ? 16 : 8);
        }
      } catch (NumberFormatException tooLarge) {
        return null;
      }
      Double value = DECIMAL.matcher(text).matches() ? Double.valueOf(text) : null;
      return value == null || value.isInfinite() ? null : value;
    }

    /**
     * Some tools quote every value. "100" and "true" lose nothing by being read bare; "007" would.
     */
    Scalar withoutNeedlessQuotes() {
      Number number = number();
      boolean isNeedless =
          number != null ? Literals.print(number).equals(text) : text.matches("true|false");
      return isNeedless ? new Scalar(span, text, true) : this;
    }

    boolean isFlag() {
      return isPlain && truth() != null;
    }

    @Override
    public Object value() {
      Boolean truth = truth();
      if (isPlain && truth != null) {
        return Values.of(truth);
      }
      Number number = isPlain ? number() : null;
      return number != null ? number : isNull() ? "" : text;
    }
  }

  record Sequence(Span span, @Override List<YamlNode> items) implements YamlNode {
    @Override
    public Object value() {
      return CoolList.copyOf(items.stream().map(YamlNode::value).toList());
    }
  }

  /** A flow mapping is one written in braces. */
  record Mapping(Span span, @Override List<Entry> entries, boolean isFlow) implements YamlNode {
    @Override
    public Object value() {
      var map = CoolMap.builder();
      entries.forEach(entry -> map.put(entry.key().text(), entry.value().value()));
      return map.build();
    }

    /** A map with one field, which is what a bare value is short for. */
    static Mapping of(String field, YamlNode value) {
      Span span = value.span();
      return new Mapping(span, List.of(new Entry(new Scalar(span, field, true), value)), false);
    }

    Mapping without(String name) {
      return new Mapping(
          span, entries.stream().filter(e -> !e.name().equals(name)).toList(), isFlow);
    }

    /** The last entry of that name, in any letter case. */
    @Nullable Entry entry(String name) {
      return entries.stream().filter(e -> e.name().equals(name)).reduce((a, b) -> b).orElse(null);
    }

    /** The value of that name, unless it is missing or null. */
    @Nullable YamlNode get(String name) {
      Entry entry = entry(name);
      return entry == null || entry.value().isNull() ? null : entry.value();
    }

    /** The value of the first of these names that has one. */
    @Nullable YamlNode first(String... names) {
      return Stream.of(names).map(this::get).filter(Objects::nonNull).findFirst().orElse(null);
    }

    /** The items under all of these names. */
    List<YamlNode> itemsOf(String... names) {
      return Stream.of(names)
          .map(this::get)
          .filter(Objects::nonNull)
          .flatMap(node -> node.items().stream())
          .toList();
    }
  }

  /** A key and its value. The name is the key without regard to letter case or separators. */
  record Entry(Scalar key, String name, YamlNode value) {
    Entry(Scalar key, YamlNode value) {
      this(key, Words.key(key.text()), value);
    }
  }
}
