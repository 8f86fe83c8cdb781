package permafrost.source.files;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Span;
import permafrost.value.ObjId;

/**
 * One declaration of an import, and the object that it is about.
 *
 * @param seal what an export wrote on it, or null if it was written by hand
 * @param digest of the file's text, if it has a seal
 */
record Incoming(
    ObjectDeclaration declaration,
    Diagnostics diagnostics,
    ObjId id,
    @Nullable Seal seal,
    String digest) {

  static final String ID = "id";
  static final String CONTENTS = "contents";
  static final String NEXT_ID = "next_id";
  static final String CORE = "core";

  /** The clauses that tell the import something, and are no facts to be merged. */
  static final List<String> MARKS = List.of(ID, CONTENTS, NEXT_ID, CORE, Seal.CLAUSE);

  static Incoming of(ObjectDeclaration declaration, Diagnostics diagnostics, ObjId id) {
    Object mark = literalMark(declaration, Seal.CLAUSE);
    Seal seal = mark == null ? null : Seal.parse(mark);
    return seal != null && seal.isFor(id)
        ? new Incoming(declaration, diagnostics, id, seal, Seal.digest(diagnostics.source().text()))
        : new Incoming(declaration, diagnostics, id, null, "");
  }

  static @Nullable Expr mark(ObjectDeclaration declaration, String name) {
    for (ObjectDeclaration.Clause clause : declaration.clauses()) {
      if (clause.name().key().equals(name)) {
        return clause.value();
      }
    }
    return null;
  }

  static @Nullable Object literalMark(ObjectDeclaration declaration, String name) {
    return mark(declaration, name) instanceof Expr.Literal literal ? literal.value() : null;
  }

  /** Whether the file is exactly as it was exported. */
  boolean isPristine() {
    return seal != null && seal.textDigest().equals(digest);
  }

  Span header() {
    return declaration.name().span();
  }

  /** The object as its header names it. */
  String name() {
    return diagnostics.source().text(header());
  }
}
