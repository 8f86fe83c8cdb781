package permafrost.sims;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import permafrost.sims.YamlNode.Mapping;
import permafrost.sims.YamlNode.Scalar;
import permafrost.sims.YamlNode.Sequence;

/** The fields of a YAML object that mean something, by the shape that their values must have. */
enum FieldShape {
  TEXT("text", "id name emoji simulate_cool plural gender article"),
  TEXTS("text or a list of texts", "type aliases description examine contains"),
  FLAG("true or false", "takeable portable container"),
  COUNT("a whole number or 'unlimited'", "capacity"),
  PARENTS("a list of objects", "inherits"),
  STATE("a map", "state"),
  MAP("a map", "defaults buffs methods_cool"),
  ACTIONS("a map or a list", "methods advertisements actions commands"),
  ANY("anything", "simulate on_enter on_leave on_take on_drop");

  /** The shape of each field. Any other field is data, which a phrase can make state. */
  static final Map<String, FieldShape> FIELDS = byField();

  /** The fields that mean something only in a room. */
  static final Map<String, FieldShape> ROOM_FIELDS =
      Map.of(
          "exits", ACTIONS, "objects", TEXTS, "details", MAP, "area", TEXT, "dark", FLAG, "start",
          FLAG);

  private static final long UNLIMITED = 1_000_000_000;

  final String description;
  private final String fields;

  FieldShape(String description, String fields) {
    this.description = description;
    this.fields = fields;
  }

  private static Map<String, FieldShape> byField() {
    Map<String, FieldShape> shapes = new HashMap<>();
    for (FieldShape shape : values()) {
      Stream.of(shape.fields.split(" ", -1)).forEach(field -> shapes.put(field, shape));
    }
    return Map.copyOf(shapes);
  }

  boolean fits(YamlNode node) {
    return switch (this) {
      case TEXT -> node instanceof Scalar;
      case TEXTS -> node.items().stream().allMatch(TEXT::fits);
      case FLAG -> node instanceof Scalar s && (s.truth() != null || s.text().matches("[01]"));
      case COUNT -> count(node) >= 0;
      case PARENTS -> MAP.fits(node) || TEXTS.fits(node);
      case STATE -> !(node instanceof Sequence);
      case MAP -> node instanceof Mapping;
      case ACTIONS -> !(node instanceof Scalar);
      case ANY -> true;
    };
  }

  /** The number that a {@link #COUNT} gives, or -1 if the value is not one. */
  static long count(YamlNode node) {
    if (node instanceof Scalar word && word.text().matches("(?i)unlimited|infinite|none|∞")) {
      return UNLIMITED;
    }
    Number count = node.number();
    return count != null && count.doubleValue() == count.longValue() ? count.longValue() : -1;
  }
}
