package permafrost.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Mention.Kind;
import permafrost.lang.Arity;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.Names;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.lang.Statement;
import permafrost.value.ErrorCode;
import permafrost.vm.Vm;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.vm.compiler.NameListener;
import permafrost.world.WorldObject;

/** The names in one method or state, collected as the compiler resolves them. */
public final class Mentions implements NameListener {
  /** The functions that take the name of a member: after its object, or first for {@code this}. */
  private static final Set<String> TAKE_A_NAME =
      Set.of(
          "find_method",
          "method_info",
          "isolated",
          "remote_call",
          "post",
          "has_var",
          "getvar",
          "setvar",
          "peek");

  /** Code in which the author has named some errors as ones that she expects. */
  private record Guard(Span span, List<ErrorCode> codes) {}

  private static final Span EVERYWHERE = new Span(0, Integer.MAX_VALUE);

  private final WorldObject definer;
  private final String routineName;
  private final Map<Integer, Mention> byOffset = new TreeMap<>();
  private final List<Guard> guards = new ArrayList<>();

  /** The names that the routine tests for or creates, and so does not take for granted. */
  private final Set<String> optionalNames = new HashSet<>();

  /** An empty collection, to be given to the compiler along with this tree. */
  public Mentions(WorldObject definer, Member.Routine tree) {
    this.definer = definer;
    this.routineName = tree.name().text();
  }

  public static Mentions in(Vm vm, WorldObject definer, Member.Routine tree, SourceText source) {
    Mentions mentions = new Mentions(definer, tree);
    CoolCompiler.resolveNames(vm, definer, tree, source, mentions);
    return mentions;
  }

  /** Each once, in the order of the text. */
  public Collection<Mention> all() {
    return byOffset.values();
  }

  /** Whether the code shows that its author knows a name may be missing, raising this error. */
  boolean allowsForMissing(Mention mention, ErrorCode code) {
    return optionalNames.contains(mention.key()) || expects(mention, code);
  }

  /**
   * Whether an {@code ignore} or a {@code catch} around a mention names an error. Catching {@code
   * any} does not count, since that is where a misspelt name would otherwise never be seen.
   */
  boolean expects(Mention mention, ErrorCode code) {
    int offset = mention.name().span().start();
    return guards.stream()
        .anyMatch(guard -> guard.codes().contains(code) && guard.span().touches(offset));
  }

  @Override
  public void local(Identifier name, Identifier declaration) {
    add(new Mention(Kind.LOCAL, name, definer, null, Arity.NONE, declaration));
  }

  @Override
  public void variable(Identifier name) {
    add(Mention.of(Kind.VARIABLE, name, definer));
  }

  @Override
  public void statement(Statement statement) {
    if (statement instanceof Statement.Ignore ignore) {
      guards.add(new Guard(EVERYWHERE, ignore.codes()));
    } else if (statement instanceof Statement.Try attempt && !attempt.body().isEmpty()) {
      Statement last = attempt.body().get(attempt.body().size() - 1);
      Span body = new Span(attempt.span().start(), last.span().end());
      attempt.catches().forEach(clause -> guards.add(new Guard(body, clause.codes())));
    } else if (statement instanceof Statement.EnterState enter && enter.name() != null) {
      add(Mention.of(Kind.STATE, enter.name(), definer));
    } else if (statement instanceof Statement.Assign assign
        && assign.variable() instanceof Expr.Message variable) {
      addMember(Kind.VARIABLE, variable.name(), variable.receiver(), Arity.NONE);
    }
  }

  @Override
  public void expression(Expr expression) {
    if (expression instanceof Expr.SystemName system) {
      add(Mention.of(Kind.SYSTEM_NAME, system.name(), definer));
    } else if (expression instanceof Expr.Message message) {
      Arity arguments = Arity.givenBy(message.arguments());
      addMember(Kind.MESSAGE, message.name(), message.receiver(), arguments);
    } else if (expression instanceof Expr.Pass pass) {
      int start = pass.span().start();
      Identifier name = new Identifier(new Span(start, start + "pass".length()), routineName);
      Arity arguments = Arity.givenBy(pass.arguments());
      add(new Mention(Kind.PASS, name, definer, pass.ancestor(), arguments, null));
    } else if (expression instanceof Expr.Call call) {
      addCall(call);
    }
  }

  private void addCall(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    add(new Mention(Kind.FUNCTION, call.function(), definer, null, Arity.givenBy(arguments), null));
    if (!TAKE_A_NAME.contains(call.function().key()) || arguments.isEmpty()) {
      return;
    }
    if (nameIn(arguments.get(0)) != null) {
      addMember(Kind.QUOTED, arguments.get(0), null, Arity.ANY);
    } else if (arguments.size() > 1) {
      addMember(Kind.QUOTED, arguments.get(1), arguments.get(0), Arity.ANY);
    }
  }

  /** Adds a member of an object, unless its name is only known when the code runs. */
  private void addMember(Kind kind, Expr written, @Nullable Expr receiver, Arity arguments) {
    Identifier name = nameIn(written);
    if (name != null) {
      add(new Mention(kind, name, definer, unlessThis(receiver), arguments, null));
      if (kind != Kind.MESSAGE) {
        optionalNames.add(name.key());
      }
    }
  }

  /** A receiver as a {@link Mention} has it. */
  public static @Nullable Expr unlessThis(@Nullable Expr receiver) {
    return receiver instanceof Expr.Name word && word.name().key().equals("this") ? null : receiver;
  }

  /** The word after a dot, or the one in a string, without its quotes. */
  private static @Nullable Identifier nameIn(Expr written) {
    if (!(written instanceof Expr.Literal literal
        && literal.value() instanceof String word
        && Names.isWellFormed(word))) {
      return null;
    }
    Span span = literal.span();
    int quote = span.end() - span.start() > word.length() ? 1 : 0;
    return new Identifier(new Span(span.start() + quote, span.end() - quote), word);
  }

  private void add(Mention mention) {
    byOffset.putIfAbsent(mention.name().span().start(), mention);
  }
}
