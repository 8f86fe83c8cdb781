package permafrost.source;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.value.ObjId;
import permafrost.world.TeamName;

/**
 * As much of a COOL declaration as it takes to identify it. A tree takes some twenty times the room
 * of its text, so a big import drops the trees and parses each again when it is due.
 *
 * @param section the offset from which {@link Parser#section} gives the declaration
 * @param length how much text that has
 * @param number the one in the header or the {@code with id} clause, if any
 * @param seal what an export wrote on it, if anything
 * @param declaresTeam whether it has a {@code with team} clause
 */
record ObjectOutline(
    int section,
    int length,
    Expr name,
    @Nullable ObjId number,
    @Nullable ExportSeal seal,
    boolean declaresTeam,
    @Nullable ObjectDeclaration tree) {

  static ObjectOutline of(ObjectDeclaration tree, int section) {
    ObjId number = literal(tree.name()) instanceof ObjId id ? id : null;
    if (number == null && literal(tree.clause(Clauses.ID)) instanceof Long id) {
      number = new ObjId(id);
    }
    Object sealed = literal(tree.clause(ExportSeal.CLAUSE));
    ExportSeal seal = sealed == null ? null : ExportSeal.parse(sealed.toString());
    boolean isCopy = seal != null && number != null && !seal.isFor(number);
    int length = tree.span().end() - section;
    boolean declaresTeam = tree.clause(Clauses.TEAM) != null;
    return new ObjectOutline(
        section, length, tree.name(), number, isCopy ? null : seal, declaresTeam, tree);
  }

  static @Nullable Object literal(@Nullable Expr constant) {
    return constant instanceof Expr.Literal literal ? literal.value() : null;
  }

  /** The {@code $name} in the header, if it has one. */
  @Nullable Identifier systemName() {
    return name instanceof Expr.SystemName system ? system.name() : null;
  }

  /** The name in the header, if it is one of a team's. */
  @Nullable TeamName teamName() {
    Identifier written = systemName();
    return written == null ? null : TeamName.parse(written.text());
  }

  /** The tree of {@code #0} is kept, since its variables say what names mean. */
  ObjectOutline withoutTree() {
    boolean isSystem = number != null && number.id() == 0;
    return isSystem
        ? this
        : new ObjectOutline(section, length, name, number, seal, declaresTeam, null);
  }

  /**
   * This outline of a renumbered text, with the number and the seal of the original, renumbered.
   */
  ObjectOutline renumbering(ObjectOutline original, UnaryOperator<ObjId> renumbering) {
    ObjId now = original.number == null ? null : renumbering.apply(original.number);
    return new ObjectOutline(section, length, name, now, original.seal, declaresTeam, tree);
  }

  ObjectDeclaration tree(SourceText source) {
    return tree != null ? tree : Parser.section(new Diagnostics(source), section).objects().get(0);
  }
}
