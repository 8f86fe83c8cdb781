package permafrost.lsp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import permafrost.analysis.Analysis;
import permafrost.analysis.Analysis.Meaning;
import permafrost.analysis.Mention;
import permafrost.analysis.Mention.Kind;
import permafrost.analysis.Symbol;
import permafrost.analysis.Symbol.ObjectMember;
import permafrost.editor.Outline;
import permafrost.lang.Identifier;
import permafrost.lang.Names;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.lsp.Index.Document;
import permafrost.lsp.Index.Occurrence;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.world.WorldObject;

/**
 * Works out which mentions a rename changes. A method goes together with those that it overrides or
 * that override it. A rename that is known to change what code means is refused.
 */
final class Rename {
  private final Index index;
  private final Analysis analysis;
  private final Mention old;
  private final Identifier fresh;
  private final Map<Occurrence, Meaning> namesakes = new LinkedHashMap<>();

  /** The renamed member, and those that it overrides or that override it. */
  private final Set<Symbol> family = new HashSet<>();

  private final List<Occurrence> changed = new ArrayList<>();
  private final List<String> doubts = new ArrayList<>();

  Rename(Index index, Occurrence name, String newName) {
    this.index = index;
    this.analysis = index.analysis;
    this.old = name.mention();
    this.fresh = new Identifier(old.name().span(), newName);
    requireGoodName();
    index.namesakes(name).forEach(each -> namesakes.put(each, meaningOf(each.mention())));
    gatherFamily();
    namesakes.forEach(this::consider);
    changed.forEach(this::requireChangeable);
    if (!fresh.key().equals(old.key())) {
      requireNoClash();
    }
    if (old.kind() != Kind.LOCAL) {
      index.documentsNaming(old.key()).forEach(this::doubtStrings);
    }
  }

  static ResponseErrorException refusal(String reason) {
    return new ResponseErrorException(
        new ResponseError(ResponseErrorCode.RequestFailed, reason, null));
  }

  List<Occurrence> changed() {
    return changed;
  }

  /** The places that were left as they are, but that may mean the same thing when they run. */
  List<String> doubts() {
    return doubts.stream().distinct().toList();
  }

  private void requireGoodName() {
    String name = fresh.text();
    if (!Names.isWellFormed(name)) {
      throw refusal("A name has only letters, digits and _, and does not start with a digit.");
    } else if (Names.isReserved(name) || CoolCompiler.providedWords().contains(fresh.key())) {
      throw refusal("'" + name + "' already means something in COOL.");
    }
  }

  /** A declaration means its own member, and here also those of that name which it overrides. */
  private Meaning meaningOf(Mention mention) {
    Meaning meaning = analysis.meaningOf(mention);
    if (!mention.isDeclaration()
        || (mention.kind() != Kind.METHOD && mention.kind() != Kind.STATE)) {
      return meaning;
    }
    List<Symbol> symbols = new ArrayList<>(meaning.symbols());
    for (WorldObject parent : mention.definer().parents()) {
      Symbol overridden = analysis.memberOf(parent, Mention.of(mention.kind(), old.name(), parent));
      if (overridden != null) {
        symbols.add(overridden);
      }
    }
    return new Meaning(symbols, true);
  }

  private void gatherFamily() {
    List<Symbol> meant = analysis.definitionsOf(old);
    if (meant.isEmpty() || old.kind() == Kind.FUNCTION) {
      throw refusal("'" + old.name().text() + "' is not defined in these files.");
    } else if (meant.size() > 1 && !analysis.meaningOf(old).isCertain()) {
      throw refusal(
          "Several objects have a '" + old.name().text() + "'. Rename it where it is defined.");
    }
    family.addAll(meant);
    boolean hasGrown = true;
    while (hasGrown) {
      hasGrown = false;
      for (Meaning meaning : namesakes.values()) {
        if (meaning.isCertain() && !Collections.disjoint(meaning.symbols(), family)) {
          hasGrown |= family.addAll(meaning.symbols());
        }
      }
    }
  }

  /** A message to an unknown receiver is changed if nothing but the family could answer it. */
  private void consider(Occurrence occurrence, Meaning meaning) {
    if (occurrence.mention().kind() == Kind.PASS
        || Collections.disjoint(meaning.symbols(), family)) {
      return;
    }
    if (family.containsAll(meaning.symbols())) {
      changed.add(occurrence);
    } else {
      doubts.add(place(occurrence));
    }
  }

  private void requireChangeable(Occurrence occurrence) {
    String name = "'" + old.name().text() + "'";
    if (index.isCore(occurrence.file())) {
      throw refusal("The core relies on the name " + name + ", at " + place(occurrence) + ".");
    } else if (occurrence.outline().isParaphrase(occurrence.mention())) {
      throw refusal(name + " is a word of YAML at " + place(occurrence) + ". Rename it by hand.");
    }
  }

  private void requireNoClash() {
    for (Occurrence other : index.occurrences(fresh.key())) {
      boolean clashes =
          (other.mention().isDeclaration() && clashesWithMember(other.mention()))
              || changed.stream().anyMatch(renamed -> hidesOrIsHidden(renamed, other));
      if (clashes) {
        throw refusal("'" + fresh.text() + "' is already in use at " + place(other) + ".");
      }
    }
  }

  /** Whether some object would have both a renamed member and this one. */
  private boolean clashesWithMember(Mention declaration) {
    for (Symbol symbol : analysis.meaningOf(declaration).symbols()) {
      if (symbol instanceof ObjectMember other
          && family.stream().anyMatch(renamed -> shareAnObject(renamed, other))) {
        return true;
      }
    }
    return false;
  }

  private boolean shareAnObject(Symbol symbol, ObjectMember other) {
    if (!(symbol instanceof ObjectMember member) || isState(member) != isState(other)) {
      return false;
    }
    List<WorldObject> both = List.of(member.definer(), other.definer());
    List<WorldObject> objects = new ArrayList<>(both);
    objects.addAll(analysis.likelyReceivers());
    return objects.stream().anyMatch(object -> both.stream().allMatch(each -> object.isA(each)));
  }

  private static boolean isState(ObjectMember member) {
    return member.sort() == Symbol.Sort.STATE;
  }

  /** In one routine, a local hides any variable of its name. */
  private static boolean hidesOrIsHidden(Occurrence renamed, Occurrence other) {
    if (!renamed.file().equals(other.file())
        || !isBare(renamed.mention())
        || !isBare(other.mention())) {
      return false;
    }
    Outline.Region routine = renamed.outline().routineAt(renamed.mention().name().span().start());
    return routine != null && routine.span().touches(other.mention().name().span().start());
  }

  private static boolean isBare(Mention mention) {
    return mention.kind() == Kind.LOCAL
        || (mention.kind() == Kind.VARIABLE && mention.receiver() == null);
  }

  /** A string that is just the name may be sent as a message, as an advertisement's guard is. */
  private void doubtStrings(Document document) {
    SourceText source = document.outline().source();
    for (Span word : Names.occurrences(source.text(), old.key())) {
      boolean isQuoted =
          source.text().startsWith("\"", word.start() - 1)
              && source.text().startsWith("\"", word.end());
      if (isQuoted && !index.isCore(document.file()) && !isMember(document, word)) {
        doubts.add(document.file().getFileName() + ":" + source.line(word.start()));
      }
    }
  }

  private static boolean isMember(Document document, Span word) {
    return document.outline().mentionAt(word.start()) != null;
  }

  private static String place(Occurrence occurrence) {
    int line = occurrence.outline().source().line(occurrence.mention().name().span().start());
    return occurrence.file().getFileName() + ":" + line;
  }
}
