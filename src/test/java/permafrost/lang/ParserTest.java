package permafrost.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static <T> T parse(String text, Function<Diagnostics, T> rule) {
    Diagnostics diagnostics = Trees.text(text);
    T tree = rule.apply(diagnostics);
    assertThat(diagnostics.render()).isEmpty();
    return tree;
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          1 - 2 - 3 * 4 -> ((1 SUBTRACT 2) SUBTRACT (3 MULTIPLY 4))
          1 < 2 == 3 in l -> (((1 LESS 2) EQUAL 3) IN l)
          a || b && !c in d -> Or(a And(b (Not(c) IN d)))
          a ? b : c ? d : e -> Conditional(a b Conditional(c d e))
          a || b ? c : d -> Conditional(Or(a b) c d)
          1--1 -> (1 SUBTRACT -1)
          -9223372036854775808 -> -9223372036854775808
          -1[2] -> Negate(Index(1 2))
          {1.5, 2e3, 1.0E-7, -0.0} -> ListOf([1.5 2000.0 1.0e-7 0.0])
          l[1..5] -> Range(l 1 5)
          l[..2][3..] -> Range(Range(l _ 2) 3 _)
          1.e5 -> Message(1 "e5" [])
          x.list.endif(@a).(b)(c) -> Message(Message(Message(x "list" []) "endif" [Splice(a)]) b [c])
          {#3, # -1, #13@west, $ map} -> ListOf([#3 #-1 RemoteObject(#13@west) SystemName(map)])
          {LIST, e_div, e_mail, true, float} -> ListOf([3 E_DIV e_mail true float])
          pass(1) to $root -> Pass([1] SystemName(root))
          $"a\\{{b ? "}" : $"{{1}}"}}" -> Interpolation(["a{" Conditional(b "}" Interpolation([ListOf([1])])) "}"])
          "\\q\\t😀é//" -> "q\\t😀é//"
          """)
  void buildsExpressions(String source, String tree) {
    assertThat(Trees.print(parse(source, Parser::evaluation))).isEqualTo("[Return(" + tree + ")]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          var a, b = 1; ; -> Declare(a _) Declare(b 1)
          a[1][2] %= 3; -> Assign(a [1 2] REMAINDER 3)
          args[1].tell; -> Evaluate(Message(Index(args 1) "tell" []))
          do while (a) endwhile while (b); -> DoWhile([While(a [])] b)
          do if (a) while (b); endwhile endif while (c); -> DoWhile([If([Branch(a [While(b [])])] [])] c)
          for k, v in (m) break 2; endfor -> ForEach(k v m [Break(2)])
          for i in [1..2] continue; endfor -> ForRange(i 1 2 [Continue(1)])
          try catch c, m (E_DIV) catch (any) endtry -> Try([] [Catch(c m [E_DIV] []) Catch(_ _ [] [])])
          raise E_DIV, "why"; -> Raise(E_DIV "why")
          state on; state null; state = state; -> EnterState(on) EnterState(_) Assign(state [] _ state)
          a: b: goto a; halt; -> Label(a) Label(b) Goto(a) Halt()
          """)
  void buildsStatements(String source, String tree) {
    assertThat(Trees.print(parse(source, Parser::statements))).isEqualTo("[" + tree + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          public float a = -1.5, b; -> Variable(true FLOAT a -1.5) Variable(true FLOAT b _)
          a = [true => {$b}]; -> Variable(false _ a MapOf([1 ListOf([SystemName(b)])]))
          author #3 verb "p*ut" : "in" = put; -> Verb(p*ut in put #3)
          method f (1); endmethod -> Routine(false [] f _ [Evaluate(1)] _)
          method f() endmethod -> Routine(false [] f [] [] _)
          method f(num a = 1, @b) endmethod -> Routine(false [] f [Parameter(a NUM 1 false) Parameter(b ANY _ true)] [] _)
          protected native blocked method f; -> Routine(false [BLOCKED, PROTECTED, NATIVE] f _ [] _)
          author $a state on begin: endstate -> Routine(true [] on _ [Label(begin)] SystemName(a))
          """)
  void buildsMembers(String source, String tree) {
    assertThat(Trees.print(parse(source, Parser::members).members())).isEqualTo("[" + tree + "]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state",
        "public",
        "protected",
        "privileged",
        "native",
        "float",
        "any",
        "true",
        "null",
        "with",
        "author",
        "begin",
        "end",
        "index",
        "e_mail"
      })
  void newWordsStillNameVariablesAndMethods(String word) {
    String source =
        """
        object #1
          num W = 1, x;
          W = 2;
          public W = 3;
          verb "v" = W;
          method W W = W + W(W); W; W.W; W in W; endmethod
          method W
            var W;
            for W in (W) W[W] += W ? W : W; endfor
            $W.W(#1);
          endmethod
          method W $x.y; endmethod
          method W(W, float W, any W) endmethod
          state s W: goto W; endstate
        endobject
        """;

    List<ObjectDeclaration> objects = parse(source.replace("W", word), Trees::objects);

    assertThat(Trees.print(objects))
        .isEqualTo(Trees.print(parse(source, Trees::objects)).replace("W", word));
  }

  @Test
  void readsImportClausesAndParentsInAnyOrder() {
    var objects = parse("object $a with owner = #2; parents $b, #3; endobject", Trees::objects);

    assertThat(Trees.print(objects))
        .isEqualTo("[ObjectDeclaration(SystemName(a) [SystemName(b) #3] [Clause(owner #2)] [])]");
  }

  @Test
  void evaluationReturnsOnlyAFinalExpression() {
    assertThat(Trees.print(parse("f();", Parser::evaluation))).isEqualTo("[Return(Call(f []))]");
    assertThat(Trees.print(parse("a; b", Parser::evaluation))).isEqualTo("[Evaluate(a) Return(b)]");
    assertThat(Trees.print(parse("a; b;", Parser::evaluation))).endsWith("Evaluate(b)]");
    assertThat(Trees.print(parse("a = 1", Parser::evaluation))).isEqualTo("[Assign(a [] _ 1)]");
    assertThat(parse("", Parser::evaluation)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1 + 1", "1;", "x", "$a", "#1@_west", "{1,}", "\"a", "if", "endif"})
  void aLiteralIsAValueAndNothingElse(String text) {
    Diagnostics diagnostics = Trees.text(text);

    assertThat(Parser.literal(diagnostics)).isNull();
    assertThat(diagnostics.hasErrors()).isTrue();
  }

  @Test
  void everyCommentIsKept() {
    Diagnostics diagnostics =
        Trees.text(
            """
            \uFEFF// The object.
            object #1
              // Above.
              num a; // Beside.

              // A heading.

              /* Usage: f
               * More. */
              method f endmethod // After.
              author #2
              // The state.
              state s endstate

              // Left over.
            endobject
            """
                .replace("\n", "\r\n"));

    ObjectDeclaration object = Trees.objects(diagnostics).get(0);

    String method = diagnostics.source().text(object.members().get(1).span());
    assertThat(object.comment()).isEqualTo("// The object.");
    assertThat(((Member.Variable) object.members().get(0)).comment())
        .isEqualTo("// Above.\n// Beside.");
    assertThat(method).startsWith("// A heading.").endsWith("endmethod // After.");
    assertThat(Comments.documentation(method)).isEqualTo("Usage: f\nMore.");
    assertThat(diagnostics.source().text(object.members().get(2).span()))
        .isEqualTo("// The state.\n  state s endstate");
    assertThat(object.closingComment()).isEqualTo("// Left over.");
  }
}
