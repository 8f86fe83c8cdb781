package permafrost.editor;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.Mention;
import permafrost.analysis.Symbol;
import permafrost.lang.Identifier;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.world.WorldObject;

/** What one text declares and mentions, and where. */
public final class Outline {
  /** What an {@link Entry} is. */
  public enum Sort {
    OBJECT,
    VARIABLE,
    VERB,
    METHOD,
    STATE
  }

  /** An object or a member, as a table of contents lists it. */
  public record Entry(Sort sort, Identifier name, Span span, List<Entry> members) {}

  /** Some of the text, and the object whose source it is. */
  public record Region(WorldObject definer, Span span) {}

  final SourceText source;
  final boolean isYaml;
  final List<Entry> entries = new ArrayList<>();
  final List<Mention> mentions = new ArrayList<>();
  final Set<Mention> paraphrases = new HashSet<>();
  final List<Region> objects = new ArrayList<>();
  final List<Region> routines = new ArrayList<>();

  Outline(SourceText source, boolean isYaml) {
    this.source = source;
    this.isYaml = isYaml;
  }

  public SourceText source() {
    return source;
  }

  public List<Entry> entries() {
    return entries;
  }

  public List<Mention> mentions() {
    return mentions;
  }

  /** Whether a mention is a key or a word of YAML, which need not be spelt as the name is. */
  public boolean isParaphrase(Mention mention) {
    return paraphrases.contains(mention);
  }

  /** The name that an offset is in, at either end of, or on the dollar sign of. */
  public @Nullable Mention mentionAt(int offset) {
    int inName = source.text().startsWith("$", offset) ? offset + 1 : offset;
    return mentions.stream()
        .filter(mention -> mention.name().span().touches(inName))
        .findFirst()
        .orElse(null);
  }

  /** Where this text declares a symbol. A child's own value for a variable does not count. */
  public List<Mention> declarationsOf(Analysis analysis, Symbol symbol) {
    return mentions.stream()
        .filter(mention -> mention.isDeclaration() && declares(analysis, mention, symbol))
        .toList();
  }

  private static boolean declares(Analysis analysis, Mention declaration, Symbol symbol) {
    if (symbol instanceof Symbol.ObjectMember member) {
      return member.key().equals(declaration.key())
          && member.definer().equals(analysis.receiverOf(declaration))
          && member.equals(analysis.memberOf(member.definer(), declaration));
    }
    return symbol.equals(new Symbol.Local(declaration.name()));
  }

  /** The method, state or field of COOL that an offset is in. */
  public @Nullable Region routineAt(int offset) {
    return routines.stream().filter(each -> each.span().touches(offset)).findFirst().orElse(null);
  }

  /**
   * The last object that begins before an offset, since one that is being typed may have no end.
   */
  @Nullable Region objectAt(int offset) {
    return objects.stream()
        .filter(object -> object.span().start() <= offset)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }
}
