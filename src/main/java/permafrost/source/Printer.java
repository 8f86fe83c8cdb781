package permafrost.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import permafrost.value.Literals;
import permafrost.value.ObjId;
import permafrost.value.Type;
import permafrost.world.Slot;
import permafrost.world.Variable;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Prints a definition as source that loads as the same definition. Methods and states come out as
 * they were typed, indentation and all.
 */
public final class Printer {
  private final SystemNames names;
  private final boolean showsAuthors;
  private final Predicate<Part.Field> goesWithoutType;
  private final StringBuilder out = new StringBuilder();
  private String indent = "  ";
  private BiFunction<String, Object, String> constant = (key, value) -> Literals.print(value);

  /** The author who goes without saying. */
  private ObjId usualAuthor = new ObjId(0);

  private Printer(SystemNames names, boolean showsAuthors, Predicate<Part.Field> goesWithoutType) {
    this.names = names;
    this.showsAuthors = showsAuthors;
    this.goesWithoutType = goesWithoutType;
  }

  /** For a programmer to read and edit: a new value for an inherited variable has no type. */
  public static Printer forListing(World world, WorldObject object) {
    return forListing(world, object, new SystemNames(world));
  }

  static Printer forListing(World world, WorldObject object, SystemNames names) {
    return new Printer(names, false, field -> overrides(world, object, field));
  }

  /** Has a function write the value of each variable and clause, given its key too. */
  Printer spelling(BiFunction<String, Object, String> function) {
    constant = function;
    return this;
  }

  /** For an import, which must get the same whatever has become of the object's parents. */
  public static Printer forExport(SystemNames names) {
    return new Printer(names, true, field -> false);
  }

  private static boolean overrides(World world, WorldObject object, Part.Field field) {
    Variable variable = field.variable();
    Slot inherited = DefinitionDraft.inherited(world, object.parents(), variable.key());
    return inherited != null
        && !variable.isPublic()
        && inherited.variable().type() == variable.type()
        && Type.of(field.value()) == variable.type();
  }

  /** {@code object ... endobject}. */
  public String object(ObjId object, Definition definition) {
    for (Part.Comment comment : definition.parts(Part.Comment.class)) {
      comment("", comment.isClosing() ? "" : comment.text());
    }
    out.append("object ").append(names.spell(object)).append('\n');
    return inside(showsAuthors ? withAuthorClause(definition) : definition) + "endobject\n";
  }

  /** Names once whoever wrote most of the code, unless an import would take #0 anyway. */
  private Definition withAuthorClause(Definition definition) {
    Map<ObjId, Integer> counts = new LinkedHashMap<>();
    definition
        .parts(Part.Binding.class)
        .forEach(it -> counts.merge(it.verb().author(), 1, Integer::sum));
    definition.parts(Part.Code.class).forEach(it -> counts.merge(it.author(), 1, Integer::sum));
    if (counts.isEmpty()) {
      return definition;
    }
    usualAuthor = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    Part owner = definition.get(Clauses.OWNER);
    boolean isTeams =
        owner instanceof Part.Fact fact && fact.value() instanceof WorldObject who && who.isTeam();
    if (usualAuthor.id() == 0 && !isTeams) {
      return definition;
    }
    List<Part> parts = new ArrayList<>(definition.parts());
    parts.add(parts.indexOf(owner) + 1, new Part.Fact(Clauses.AUTHOR, usualAuthor));
    return new Definition(parts);
  }

  /** The object without those two lines. Its own comment is read back from above its parents. */
  public String members(Definition definition) {
    for (Part.Comment comment : definition.parts(Part.Comment.class)) {
      comment(indent, comment.isClosing() || definition.parents().isEmpty() ? "" : comment.text());
    }
    return inside(definition);
  }

  /** One part alone, with its comments. */
  String member(Part part) {
    indent = "";
    print(part);
    return out.toString().stripTrailing();
  }

  private String inside(Definition definition) {
    Part previous = null;
    for (Part part : definition.parts()) {
      if (part instanceof Part.Comment comment && !comment.isClosing()) {
        continue;
      }
      if (previous != null && standsApart(previous, part)) {
        out.append('\n');
      }
      print(part);
      previous = part;
    }
    return out.toString();
  }

  private static boolean standsApart(Part previous, Part part) {
    return part instanceof Part.Code
        || part instanceof Part.Comment
        || (previous instanceof Part.Fact && !(part instanceof Part.Fact));
  }

  private void print(Part part) {
    if (part instanceof Part.Comment comment) {
      comment(indent, comment.text());
    } else if (part instanceof Part.Parents parents) {
      String all = parents.objects().stream().map(names::spell).collect(Collectors.joining(", "));
      line("parents " + all + ";");
    } else if (part instanceof Part.Fact fact) {
      line("with " + fact.name() + " = " + constant.apply(fact.key(), fact.value()) + ";");
    } else if (part instanceof Part.Field field) {
      field(field);
    } else if (part instanceof Part.Binding binding) {
      comment(indent, binding.comment());
      author(binding.verb().author());
      line(verb(binding.verb()));
    } else if (part instanceof Part.Code code) {
      author(code.author());
      out.append(code.source()).append('\n');
    }
  }

  private void field(Part.Field field) {
    Variable variable = field.variable();
    String access = variable.isPublic() ? "public " : "";
    String type = goesWithoutType.test(field) ? "" : variable.type().word() + " ";
    comment(indent, field.comment());
    line(
        access + type + variable.name() + " = " + constant.apply(field.key(), field.value()) + ";");
  }

  /** The declaration of a verb. */
  public static String verb(Verb verb) {
    String prepositions =
        verb.prepositions().isEmpty() ? "" : " : " + Literals.print(verb.prepositions());
    return "verb " + Literals.print(verb.names()) + prepositions + " = " + verb.method() + ";";
  }

  private void author(ObjId author) {
    if (showsAuthors && !author.equals(usualAuthor)) {
      line("author " + author);
    }
  }

  /** Indents where each comment starts. The further lines of a block comment have their own. */
  private void comment(String margin, String comments) {
    int start = 0;
    while (start < comments.length()) {
      int last = comments.startsWith("/*", start) ? comments.indexOf("*/", start + 2) : start;
      int lineBreak = comments.indexOf('\n', Math.max(start, last));
      int end = lineBreak < 0 ? comments.length() : lineBreak;
      out.append(margin).append(comments, start, end).append('\n');
      start = end + 1;
    }
  }

  private void line(String text) {
    out.append(indent).append(text).append('\n');
  }
}
