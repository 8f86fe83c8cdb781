package permafrost.lang;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import permafrost.lang.grammar.Cool;
import permafrost.value.Type;

/** Builds one object from its members, and gives each member its comments. */
final class ObjectBuilder {
  private final Tokens tokens;
  private final Comments comments;
  private final LiteralBuilder literals;
  private final ExpressionBuilder expressions;
  private final StatementBuilder statements;

  private final List<Span> ownComments = new ArrayList<>();
  private final List<ObjectDeclaration.Clause> clauses = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();
  private @Nullable List<Expr> parents;
  private String closingComment = "";

  ObjectBuilder(Tokens tokens, Comments comments) {
    this.tokens = tokens;
    this.comments = comments;
    this.literals = new LiteralBuilder(tokens);
    this.expressions = new ExpressionBuilder(tokens, literals);
    this.statements = new StatementBuilder(tokens, literals, expressions);
  }

  /** Builds an object, which takes the comments up to {@code limit} that no member does. */
  ObjectDeclaration object(Cool.ObjectContext object, int limit) {
    Cool.ObjectHeaderContext header = object.objectHeader();
    Span span = Tokens.span(object);
    ownComments.addAll(comments.through(Tokens.span(header), start(object.members())));
    addAll(object.members().member(), object.stop.getStartIndex());
    ownComments.addAll(comments.before(limit));
    return declaration(span, literals.fullName(header.fullName()));
  }

  /** Builds the inside of an object, under a name that means nothing. */
  ObjectDeclaration members(Cool.MembersContext inside) {
    int end = tokens.diagnostics().source().text().length();
    addAll(inside.member(), end);
    return declaration(new Span(0, end), Parser.NO_NAME);
  }

  private ObjectDeclaration declaration(Span span, Expr name) {
    return new ObjectDeclaration(
        span, comments.text(ownComments), name, parents, clauses, members, closingComment);
  }

  private static int start(ParserRuleContext rule) {
    return rule.start.getStartIndex();
  }

  private void addAll(List<Cool.MemberContext> all, int end) {
    for (int i = 0; i < all.size(); i++) {
      Cool.MemberContext member = all.get(i);
      boolean isLast = i + 1 == all.size();
      int limit = isLast ? end : start(all.get(i + 1));
      List<Span> its =
          member.method() != null || member.state() != null
              ? comments.throughThoseBelow(Tokens.span(member), limit, isLast)
              : comments.through(Tokens.span(member), limit);
      if (member.variables() != null) {
        addVariables(member.variables(), comments.text(its));
      } else if (member.exception == null) {
        add(member, its);
      }
    }
    closingComment = comments.text(comments.before(end));
  }

  private void add(Cool.MemberContext member, List<Span> its) {
    Expr author = member.author() == null ? null : literals.fullName(member.author().fullName());
    if (member.verb() != null) {
      addVerb(member.verb(), comments.text(its), author);
    } else if (member.method() != null) {
      addMethod(member.method(), keptSpan(member, member.method(), its), author);
    } else if (member.state() != null) {
      addState(member.state(), keptSpan(member, member.state(), its), author);
    } else if (member.parents() != null) {
      ownComments.addAll(its);
      setParents(member.parents());
    } else {
      ownComments.addAll(its);
      Cool.WithClauseContext with = member.withClause();
      Expr value = literals.constant(with.constant());
      clauses.add(
          new ObjectDeclaration.Clause(Tokens.span(with), tokens.identifier(with.NAME()), value));
    }
  }

  /**
   * A routine with its comments. Its author clause is not kept, so those above go to the object.
   */
  private Span keptSpan(Cool.MemberContext member, ParserRuleContext routine, List<Span> its) {
    int earliest = member.author() == null ? 0 : Tokens.span(member.author()).end();
    int start = start(routine);
    int end = Tokens.span(routine).end();
    for (Span comment : its) {
      if (comment.start() >= earliest) {
        start = Math.min(start, comment.start());
        end = Math.max(end, comment.end());
      } else {
        ownComments.add(comment);
      }
    }
    return new Span(start, end);
  }

  private void setParents(Cool.ParentsContext clause) {
    if (parents != null) {
      String hint = "name them all in one clause";
      tokens.error(Tokens.span(clause.start), "this object already has its 'parents'", hint);
      return;
    }
    parents = clause.fullName().stream().map(literals::fullName).toList();
  }

  /** Keeps the names of a declaration that did not parse, so that their uses are not blamed. */
  private void addVariables(Cool.VariablesContext declaration, String comment) {
    boolean isPublic = declaration.PUBLIC() != null;
    if (declaration.NAME() != null && declaration.ASSIGN() != null) {
      Expr value = constant(declaration.constant());
      Identifier name = tokens.identifier(declaration.NAME());
      Type type = value == null ? Type.ANY : null;
      members.add(
          new Member.Variable(Tokens.span(declaration), comment, isPublic, type, name, value));
    }
    String remaining = comment;
    for (Cool.VariableContext variable : declaration.variable()) {
      if (variable.NAME() != null) {
        Type type = literals.type(declaration.type().start);
        Identifier name = tokens.identifier(variable.NAME());
        Expr value = constant(variable.constant());
        members.add(
            new Member.Variable(Tokens.span(variable), remaining, isPublic, type, name, value));
        remaining = "";
      }
    }
  }

  /** Null for one with a mistake, whose stand-in would be blamed for its type. */
  private @Nullable Expr constant(Cool.@Nullable ConstantContext constant) {
    if (constant == null || constant.exception != null) {
      return null;
    }
    int errors = tokens.diagnostics().errorCount();
    Expr value = literals.constant(constant);
    return tokens.diagnostics().errorCount() == errors ? value : null;
  }

  private void addVerb(Cool.VerbContext verb, String comment, @Nullable Expr author) {
    String names = literals.string(verb.names);
    String prepositions = verb.prepositions == null ? "" : literals.string(verb.prepositions);
    Identifier method = tokens.identifier(verb.NAME());
    members.add(new Member.Verb(Tokens.span(verb), comment, names, prepositions, method, author));
  }

  private void addMethod(Cool.MethodContext method, Span span, @Nullable Expr author) {
    Cool.SignatureContext signature = method.signature();
    List<Statement> body = method.block() == null ? List.of() : statements.body(method.block());
    if (signature.exception != null) {
      return;
    }
    Identifier name = tokens.identifier(signature.NAME());
    List<Member.Parameter> parameters =
        signature.PARAMETERS_OPEN() == null ? null : parameters(signature.parameter());
    members.add(new Member.Routine(span, false, modifiers(method), name, parameters, body, author));
  }

  private Set<Modifier> modifiers(Cool.MethodContext method) {
    Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
    if (method.NATIVE() != null) {
      modifiers.add(Modifier.NATIVE);
    }
    for (Cool.ModifierContext modifier : method.modifier()) {
      String word = tokens.text(modifier.start);
      if (!modifiers.add(Modifier.valueOf(word.toUpperCase(Locale.ROOT)))) {
        tokens.error(Tokens.span(modifier), "'" + word + "' is given twice", "remove one");
      }
    }
    return modifiers;
  }

  private List<Member.Parameter> parameters(List<Cool.ParameterContext> written) {
    List<Member.Parameter> parameters = new ArrayList<>();
    boolean optionalSeen = false;
    for (Cool.ParameterContext parameter : written) {
      Identifier name = tokens.identifier(parameter.NAME());
      Type type = parameter.type() == null ? Type.ANY : literals.type(parameter.type().start);
      Expr fallback = expressions.optional(parameter.expression());
      boolean isRest = parameter.AT_SIGN() != null;
      if (isRest && parameters.size() + 1 < written.size()) {
        tokens.error(name.span(), "'@" + name.text() + "' must be the last parameter", null);
      } else if (optionalSeen && fallback == null && !isRest) {
        String message = "'" + name.text() + "' follows a parameter that has a default";
        tokens.error(name.span(), message, "give it one too, or move it forward");
      }
      optionalSeen |= fallback != null;
      parameters.add(new Member.Parameter(name, type, fallback, isRest));
    }
    return parameters;
  }

  private void addState(Cool.StateContext state, Span span, @Nullable Expr author) {
    Token word = state.NAME().getSymbol();
    if (tokens.lowerCase(word).equals("null")) {
      tokens.error(Tokens.span(word), "'null' means no state", "choose another name");
    }
    List<Statement> body = statements.body(state.block());
    members.add(
        new Member.Routine(span, true, Set.of(), tokens.identifier(word), null, body, author));
  }
}
