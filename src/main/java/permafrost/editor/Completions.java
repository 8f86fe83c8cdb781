package permafrost.editor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.Mention;
import permafrost.analysis.Mention.Kind;
import permafrost.analysis.Mentions;
import permafrost.analysis.Symbol;
import permafrost.editor.Outline.Region;
import permafrost.lang.Cursor;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Names;
import permafrost.lang.Span;
import permafrost.sims.FileLayout;
import permafrost.value.ErrorCode;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The names that could stand at a cursor and begin as the word there does, the nearest first. */
public final class Completions {
  private static final int MAX_OFFERED = 1000;

  private final Analysis analysis;
  private final World world;
  private final Outline outline;
  private final int offset;
  private final Span typed;
  private final String prefix;
  private final Map<String, Description> offered = new LinkedHashMap<>();

  private Completions(Analysis analysis, Outline outline, int offset) {
    this.analysis = analysis;
    this.world = analysis.vm().world();
    this.outline = outline;
    this.offset = offset;
    this.typed = new Span(Names.wordAround(outline.source.text(), offset).start(), offset);
    this.prefix = Strings.fold(outline.source.text(typed));
  }

  public static Collection<Description> at(Analysis analysis, Outline outline, int offset) {
    Completions completions = new Completions(analysis, outline, offset);
    Region routine = outline.routineAt(offset);
    Region object = outline.objectAt(offset);
    if (outline.isYaml && routine == null) {
      completions.offerInYaml(object == null ? null : object.definer());
    } else {
      Region anywhere = new Region(completions.world.system(), new Span(0, offset));
      completions.offerInCool(routine != null ? routine : object != null ? object : anywhere);
    }
    return completions.offered.values();
  }

  private void offerInCool(Region around) {
    List<WorldObject> self = List.of(around.definer());
    Cursor cursor = Cursor.at(outline.source.text(), around.span().start(), offset);
    switch (cursor.expecting()) {
      case MESSAGE -> offerMembers(Kind.MESSAGE, receivers(cursor.receiver(), self));
      case SYSTEM_NAME -> offerMembers(Kind.SYSTEM_NAME, List.of(world.system()));
      case STATE -> offerMembers(Kind.STATE, self);
      case METHOD_OF_VERB -> offerMembers(Kind.METHOD, self);
      case WORD -> {
        offerLocals();
        offerMembers(Kind.VARIABLE, self);
        offerWordsOfTheLanguage();
      }
      case NOTHING -> {}
    }
  }

  private List<WorldObject> receivers(@Nullable Expr written, List<WorldObject> self) {
    if (written != null && Mentions.unlessThis(written) == null) {
      return self;
    }
    WorldObject named = written == null ? null : analysis.objectNamedBy(written);
    return named != null ? List.of(named) : analysis.likelyReceivers();
  }

  private void offerInYaml(@Nullable WorldObject object) {
    if (outline.source.text().startsWith("$", typed.start() - 1)) {
      offerMembers(Kind.SYSTEM_NAME, List.of(world.system()));
      return;
    }
    List<String> path = YamlKeys.above(outline.source, typed.start());
    Map<String, String> fields = path == null ? Map.of() : FileLayout.fieldsUnder(path);
    fields.forEach(
        (field, shape) ->
            offer(field, () -> new Description(Description.Sort.FIELD, field, shape, "", null)));
    if (fields.isEmpty() && object != null) {
      offerMembers(Kind.VARIABLE, List.of(object));
      offerMembers(Kind.METHOD, List.of(object));
    }
  }

  /** Offers what a mention of this kind would reach on any of some receivers. */
  private void offerMembers(Kind kind, List<WorldObject> receivers) {
    Set<WorldObject> seen = new LinkedHashSet<>();
    for (WorldObject receiver : receivers) {
      List<WorldObject> lineage = new ArrayList<>(List.of(receiver));
      lineage.addAll(receiver.kind().ancestors());
      world.charge(lineage.size());
      for (WorldObject holder : lineage) {
        if (seen.add(holder)) {
          ownNames(holder, kind).forEach(name -> offerMember(kind, receiver, name));
        }
      }
    }
  }

  private List<String> ownNames(WorldObject holder, Kind kind) {
    List<String> names = new ArrayList<>();
    if (kind == Kind.STATE) {
      names.addAll(holder.members().states().keySet());
    } else if (kind == Kind.METHOD || kind == Kind.MESSAGE) {
      names.addAll(holder.members().methods().keySet());
    }
    if (kind != Kind.STATE && kind != Kind.METHOD) {
      holder.shape().variables().stream().map(Variable::key).forEach(names::add);
    }
    world.charge((long) Ticks.LISTING_NAME * names.size());
    return names;
  }

  private void offerMember(Kind kind, WorldObject receiver, String key) {
    if (isWanted(key)) {
      Mention mention = Mention.of(kind, new Identifier(typed, key), receiver);
      Symbol member = analysis.memberOf(receiver, mention);
      if (member != null) {
        offer(key, () -> Description.of(analysis, member));
      }
    }
  }

  private void offerLocals() {
    Region routine = outline.routineAt(offset);
    for (Mention mention : outline.mentions) {
      Span span = mention.name().span();
      boolean isLocal = mention.kind() == Kind.LOCAL && mention.isDeclaration();
      if (isLocal
          && routine != null
          && routine.span().touches(span.start())
          && span.end() < offset) {
        offer(mention.key(), () -> Description.of(analysis, new Symbol.Local(mention.name())));
      }
    }
  }

  private void offerWordsOfTheLanguage() {
    CoolCompiler.providedWords().forEach(word -> offer(word, () -> Description.keyword(word)));
    for (var builtin : analysis.vm().builtins().all()) {
      // With its parenthesis, since a function may have the name of a variable.
      offer(builtin.name() + "(", () -> Description.of(analysis, new Symbol.Function(builtin)));
    }
    Names.keywords().forEach(word -> offer(word, () -> Description.keyword(word)));
    for (ErrorCode code : ErrorCode.values()) {
      offer(Strings.fold(code.name()), () -> Description.keyword(code.name()));
    }
  }

  private void offer(String key, Supplier<Description> description) {
    if (isWanted(key)) {
      offered.put(key, description.get());
    }
  }

  private boolean isWanted(String key) {
    return key.startsWith(prefix) && !offered.containsKey(key) && offered.size() < MAX_OFFERED;
  }
}
