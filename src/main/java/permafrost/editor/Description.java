package permafrost.editor;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.Symbol;
import permafrost.analysis.Symbol.ObjectMember;
import permafrost.lang.Comments;
import permafrost.lang.Heading;
import permafrost.source.Part;
import permafrost.value.Ticks;
import permafrost.vm.Builtins;
import permafrost.world.Routine;
import permafrost.world.Slot;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * What an editor shows of a name. Anyone may see the names and the doc comments of methods; the
 * rest is left out unless the viewer may read the object.
 *
 * @param heading how it is declared, as COOL
 * @param object the one that defines a member, or that a {@code $name} stands for
 */
public record Description(
    Sort sort, String name, String heading, String doc, @Nullable WorldObject object) {
  /** What a name is. A field is one of YAML. */
  public enum Sort {
    OBJECT,
    METHOD,
    STATE,
    VARIABLE,
    LOCAL,
    FUNCTION,
    KEYWORD,
    FIELD
  }

  public static Description of(Analysis analysis, Symbol symbol) {
    Description description = describe(analysis, symbol);
    int length = description.heading.length() + description.doc.length();
    analysis.vm().world().charge(Ticks.SEARCH_RESULT + (long) length);
    return description;
  }

  static Description keyword(String word) {
    return new Description(Sort.KEYWORD, word, word, "", null);
  }

  private static Description describe(Analysis analysis, Symbol symbol) {
    if (symbol instanceof Symbol.Local local) {
      String name = local.declaration().text();
      return new Description(Sort.LOCAL, name, "var " + name, "", null);
    } else if (symbol instanceof Symbol.Function function) {
      Builtins.Declaration builtin = function.declaration();
      String usages = String.join("\n", builtin.usages());
      return new Description(Sort.FUNCTION, builtin.name(), usages, builtin.doc().strip(), null);
    }
    ObjectMember member = (ObjectMember) symbol;
    return switch (member.sort()) {
      case METHOD -> ofMethod(analysis, member);
      case STATE -> ofState(analysis, member);
      case VARIABLE -> ofVariable(analysis, member);
    };
  }

  private static Description ofMethod(Analysis analysis, ObjectMember member) {
    Routine method = member.method();
    WorldObject definer = member.definer();
    if (method == null) {
      return new Description(Sort.METHOD, member.key(), "method " + member.key(), "", definer);
    }
    String heading =
        analysis.mayRead(definer) ? Heading.of(method.source()).text() : "method " + method.name();
    return new Description(Sort.METHOD, method.name(), heading, docOf(analysis, method), definer);
  }

  private static Description ofState(Analysis analysis, ObjectMember member) {
    WorldObject definer = member.definer();
    Routine state = Objects.requireNonNull(definer.members().states().get(member.key()));
    String doc = analysis.mayRead(definer) ? docOf(analysis, state) : "";
    return new Description(Sort.STATE, state.name(), "state " + state.name(), doc, definer);
  }

  private static String docOf(Analysis analysis, Routine routine) {
    analysis.vm().world().charge(routine.source().length() / 2);
    return Comments.documentation(routine.source());
  }

  private static Description ofVariable(Analysis analysis, ObjectMember member) {
    World world = analysis.vm().world();
    WorldObject holder = member.definer();
    Slot slot = Objects.requireNonNull(holder.shape().find(member.key()));
    String name = slot.variable().name();
    String doc = note(analysis, holder, Part.Field.keyOf(name));
    boolean holdsNames = holder.equals(world.system()) || (holder.isTeam() && slot.isPublic());
    WorldObject named = holdsNames ? world.find(slot.peek(holder)) : null;
    if (named != null) {
      String ownDoc = note(analysis, named, new Part.Comment(false, "").key());
      String heading = "object " + world.nameOf(named);
      return new Description(Sort.OBJECT, name, heading, doc.isEmpty() ? ownDoc : doc, named);
    }
    String heading =
        (slot.isPublic() ? "public " : "") + slot.variable().type().word() + " " + name;
    return new Description(Sort.VARIABLE, name, heading, doc, holder);
  }

  private static String note(Analysis analysis, WorldObject object, String key) {
    String comment = analysis.mayRead(object) ? object.members().notes().get(key) : null;
    return comment == null ? "" : Comments.documentation(comment);
  }
}
