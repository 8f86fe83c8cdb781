package permafrost.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.ObjectDeclaration.Clause;
import permafrost.lang.Span;
import permafrost.value.ObjId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Whose object, and whose code, one declaration says or implies that it is. */
final class Attribution {
  private final CoolObject source;
  private final Installer installer;
  private final World world;
  private final NameResolver names;
  private final ObjectDeclaration tree;

  Attribution(CoolObject source) {
    this.source = source;
    this.installer = source.installer;
    this.world = installer.world;
    this.names = installer.names();
    this.tree = source.tree();
  }

  /** Who wrote the code that has no author of its own. On a team's object, the team did. */
  WorldObject usualAuthor() {
    Mode mode = installer.mode();
    Expr named = mode.isImport() ? tree.clause(Clauses.AUTHOR) : null;
    if (named != null) {
      ObjId author = names.object(named, source.diagnostics());
      return author == null ? world.nobody() : world.reference(author.id());
    }
    ObjId owner = mode.isImport() && !mode.isBundled() ? owner() : source.impliedOwner();
    return owner != null && source.isWrittenBy(owner)
        ? world.reference(owner.id())
        : installer.authorOn(source.id());
  }

  /** Whom the text gives the object to, or else who has it. */
  private @Nullable ObjId owner() {
    Expr given = tree.clause(Clauses.OWNER);
    if (source instanceof ExportedObject exported && (given == null || exported.isUnedited())) {
      return null; // An export names every author but #0, whoever owns the object by now.
    } else if (source.outline.declaresTeam()) {
      return source.id();
    } else if (given != null) {
      return names.find(given);
    }
    WorldObject object = world.find(source.id());
    return object == null || source.outline.teamName() != null
        ? source.impliedOwner()
        : object.owner();
  }

  /** The declaration with only the clauses that are facts, and with the owner that it implies. */
  ObjectDeclaration withFacts() {
    if (!installer.mode().isImport()) {
      return tree;
    }
    List<Clause> facts = new ArrayList<>(tree.clauses());
    List<Clause> authors =
        facts.stream().filter(clause -> clause.name().key().equals(Clauses.AUTHOR)).toList();
    facts.removeAll(authors);
    if (authors.size() > 1) {
      source.diagnostics().error(authors.get(1).span(), "this object already has its author");
    }
    // An exported object may have been given away since, by an edit of its owner.
    ObjId team = source instanceof ExportedObject ? null : source.impliedOwner();
    Expr given = tree.clause(Clauses.OWNER);
    if (team != null && given == null) {
      Span header = source.header();
      Identifier owner = new Identifier(header, Clauses.OWNER);
      facts.add(new Clause(header, owner, new Expr.Literal(header, team)));
    } else if (team != null && given != null && !team.equals(names.find(given))) {
      String message = "what has a team's name is that team's";
      source.diagnostics().error(given.span(), message, "remove this line");
    }
    return tree.withClauses(facts);
  }

  /** Those of these routines for which neither a clause nor a line of their own names an author. */
  Stream<Part.Code> unsigned(Definition given) {
    if (tree.clause(Clauses.AUTHOR) != null) {
      return Stream.empty();
    }
    Set<String> signed =
        tree.members().stream()
            .filter(Member.Routine.class::isInstance)
            .map(Member.Routine.class::cast)
            .filter(routine -> routine.author() != null)
            .map(routine -> (routine.isState() ? "state " : "method ") + routine.name().key())
            .collect(Collectors.toSet());
    return given.parts(Part.Code.class).stream().filter(code -> !signed.contains(code.key()));
  }
}
