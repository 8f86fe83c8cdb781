package permafrost.editor;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.Mention;
import permafrost.analysis.Mention.Kind;
import permafrost.analysis.Mentions;
import permafrost.editor.Outline.Entry;
import permafrost.editor.Outline.Region;
import permafrost.editor.Outline.Sort;
import permafrost.lang.Arity;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.world.TeamName;
import permafrost.world.WorldObject;

/** Makes the outline of COOL text that has been installed. */
public final class CoolOutliner {
  private final Analysis analysis;
  private final Outline outline;

  private CoolOutliner(Analysis analysis, SourceText source) {
    this.analysis = analysis;
    this.outline = new Outline(source, /* isYaml= */ false);
  }

  public static Outline ofFile(Analysis analysis, SourceText source) {
    CoolOutliner outliner = new CoolOutliner(analysis, source);
    Diagnostics unread = new Diagnostics(source);
    for (int start = 0; start < source.text().length(); ) {
      Parser.Section section = Parser.section(unread, start);
      section.objects().forEach(outliner::addDeclaration);
      start = section.end();
    }
    return outliner.outline;
  }

  /** The outline of the inside of an object, as an editor in the game has it. */
  static Outline ofMembers(
      Analysis analysis, SourceText source, WorldObject object, ObjectDeclaration members) {
    CoolOutliner outliner = new CoolOutliner(analysis, source);
    outliner.addMentions(object, members);
    return outliner.outline;
  }

  private void addDeclaration(ObjectDeclaration tree) {
    Span header = tree.name().span();
    Identifier title = new Identifier(header, outline.source.text(header));
    List<Entry> members = tree.members().stream().map(CoolOutliner::entryFor).toList();
    outline.entries.add(new Entry(Sort.OBJECT, title, tree.span(), members));
    WorldObject object = analysis.objectNamedBy(tree.name());
    if (object != null) {
      if (tree.name() instanceof Expr.SystemName name) {
        addSystemName(object, name.name(), /* isDeclaration= */ true);
      }
      addMentions(object, tree);
    }
  }

  private static Entry entryFor(Member member) {
    if (member instanceof Member.Variable variable) {
      return new Entry(Sort.VARIABLE, variable.name(), member.span(), List.of());
    } else if (member instanceof Member.Routine routine) {
      Sort sort = routine.isState() ? Sort.STATE : Sort.METHOD;
      return new Entry(sort, routine.name(), member.span(), List.of());
    }
    Identifier names = new Identifier(member.span(), '"' + ((Member.Verb) member).names() + '"');
    return new Entry(Sort.VERB, names, member.span(), List.of());
  }

  private void addMentions(WorldObject object, ObjectDeclaration tree) {
    outline.objects.add(new Region(object, tree.span()));
    List<Expr> parents = Objects.requireNonNullElse(tree.parents(), List.of());
    parents.forEach(parent -> addConstant(object, parent));
    tree.clauses().forEach(clause -> addConstant(object, clause.value()));
    for (Member member : tree.members()) {
      if (member instanceof Member.Variable variable) {
        outline.mentions.add(Mention.declaring(Kind.VARIABLE, variable.name(), object));
        addConstant(object, variable.value());
      } else if (member instanceof Member.Verb verb) {
        outline.mentions.add(Mention.of(Kind.METHOD, verb.method(), object));
        addConstant(object, verb.author());
      } else if (member instanceof Member.Routine routine) {
        addRoutine(object, routine);
      }
    }
  }

  private void addRoutine(WorldObject object, Member.Routine routine) {
    Kind kind = routine.isState() ? Kind.STATE : Kind.METHOD;
    outline.routines.add(new Region(object, routine.span()));
    outline.mentions.add(Mention.declaring(kind, routine.name(), object));
    outline.mentions.addAll(Mentions.in(analysis.vm(), object, routine, outline.source).all());
    addConstant(object, routine.author());
  }

  private void addConstant(WorldObject object, @Nullable Expr constant) {
    if (constant instanceof Expr.SystemName system) {
      addSystemName(object, system.name(), /* isDeclaration= */ false);
    } else if (constant instanceof Expr.ListOf list) {
      list.elements().forEach(element -> addConstant(object, element));
    } else if (constant instanceof Expr.MapOf map) {
      map.keysAndValues().forEach(part -> addConstant(object, part));
    }
  }

  /** Outside code, {@code $forest.wolf} is parsed as one name, but it mentions two. */
  private void addSystemName(WorldObject object, Identifier name, boolean isDeclaration) {
    TeamName dotted = TeamName.parse(name.text());
    if (dotted == null) {
      outline.mentions.add(
          isDeclaration
              ? Mention.declaring(Kind.SYSTEM_NAME, name, object)
              : Mention.of(Kind.SYSTEM_NAME, name, object));
      return;
    }
    int start = name.span().start();
    int end = name.span().end();
    Identifier team =
        new Identifier(new Span(start, start + dotted.team().length()), dotted.team());
    Identifier own =
        new Identifier(new Span(end - dotted.variable().length(), end), dotted.variable());
    Expr receiver = new Expr.SystemName(team.span(), team);
    outline.mentions.add(Mention.of(Kind.SYSTEM_NAME, team, object));
    outline.mentions.add(
        new Mention(Kind.VARIABLE, own, object, receiver, Arity.NONE, isDeclaration ? own : null));
  }
}
