package permafrost.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many arguments a method takes, or a call gives.
 *
 * @param most {@link #NO_LIMIT} if there may be any number
 */
public record Arity(int least, int most) {
  public static final int NO_LIMIT = Integer.MAX_VALUE;
  public static final Arity NONE = new Arity(0, 0);
  public static final Arity ANY = new Arity(0, NO_LIMIT);

  /** A method with no parameter list takes any arguments. */
  public static Arity takenBy(@Nullable List<Member.Parameter> parameters) {
    if (parameters == null) {
      return ANY;
    }
    long required = parameters.stream().filter(p -> p.fallback() == null && !p.isRest()).count();
    boolean takesRest = parameters.stream().anyMatch(Member.Parameter::isRest);
    return new Arity((int) required, takesRest ? NO_LIMIT : parameters.size());
  }

  /** A splice may give any number of arguments, or none. */
  public static Arity givenBy(List<Expr> arguments) {
    int plain = (int) arguments.stream().filter(each -> !(each instanceof Expr.Splice)).count();
    return new Arity(plain, plain == arguments.size() ? plain : NO_LIMIT);
  }

  /** Whether some number of arguments is within both. */
  public boolean overlaps(Arity other) {
    return least <= other.most && other.least <= most;
  }

  /** "2", "1 to 3" or "at least 1". */
  public String range() {
    if (most == NO_LIMIT) {
      return "at least " + least;
    }
    return most > least ? least + " to " + most : String.valueOf(least);
  }

  /** The range with its noun, as in "1 argument". */
  public String describe() {
    boolean isOne = least == 1 && (most == 1 || most == NO_LIMIT);
    return range() + (isOne ? " argument" : " arguments");
  }
}
