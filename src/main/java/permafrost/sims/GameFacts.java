package permafrost.sims;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.value.Literals;

/** The conditions about people, the time and other objects. They ask the core's {@code $senses}. */
final class GameFacts {
  private static final String TIME = "(?<time>day|night|dawn|dusk)(?: ?time)?";
  private static final String ANYTHING = "something|anything|things?|items?";

  private static final Pattern DENIAL =
      Pattern.compile(
          "(?i)(?<=\\b(?:is|are|am))(?:n['’]t| not| no longer)|\\bdoes(?:n['’]t| not) ");

  /** The need of a character that each feeling stands for. */
  private static final Map<String, String> FEELINGS =
      Map.of(
          "hungry", "hunger",
          "thirsty", "thirst",
          "tired", "energy",
          "sleepy", "energy",
          "cold", "warmth",
          "bored", "fun",
          "lonely", "company");

  /** A test, and what must hold before either it or its denial can. */
  private record Fact(@Nullable Condition premise, Condition test) {
    Fact(Condition test) {
      this(null, test);
    }
  }

  private static final PhraseTable<Fact> TABLE = new PhraseTable<>();

  static {
    addPeople();
    addRules();
    addObjects();
  }

  private GameFacts() {}

  static boolean hasRowFor(String clause) {
    return TABLE.hasRowFor(affirmed(clause));
  }

  /** Rows are written without "not", and any of them can be denied. */
  private static String affirmed(String clause) {
    return DENIAL
        .matcher(clause)
        .replaceFirst("")
        .replaceFirst("(?i) (?:somehow|still|already|currently|now) ", " ")
        .replaceFirst("(?i) (?:must be|are|am|['’]s(?= )(?<=^it .s)) ", " is ")
        .replaceFirst("(?i)^(?:i|you) ", "player ");
  }

  /** The conditions that must all hold, apart, so that a refusal can name the one that does not. */
  static List<Condition> translate(String clause, PhraseScope scope, Supplier<Condition> asOwn) {
    boolean isDenied = DENIAL.matcher(clause).find();
    Fact fact =
        TABLE.translate(affirmed(clause), scope, () -> new Fact(asOwn.get().negatedIf(isDenied)));
    Condition test = fact.test().negatedIf(isDenied);
    return fact.premise() == null ? List.of(test) : List.of(fact.premise(), test);
  }

  private static void addPeople() {
    TABLE
        .add(
            "<player> is (?<feeling>" + String.join("|", FEELINGS.keySet()) + ")", GameFacts::feels)
        .add("(?:someone|somebody|anyone) is (?:here|present)", clause -> new Fact(present("#-1")))
        .add("(?:nobody|no one) is (?:here|present)", clause -> new Fact(present("#-1").not()))
        .add(
            "(?:someone|somebody) else is (?:here|present)",
            clause -> new Fact(present(clause.actor())))
        .add("<player> is alone", clause -> new Fact(present(clause.actor()).not()))
        .add(
            "<word> is (?:here|present)",
            clause -> new Fact(SurroundingConditions.isNear(Words.key(clause.words("word")))))
        .add("(?:an?|any) player is (?:here|present)", clause -> playerWithin(0, "here"))
        .add("(?:an?|any) player is nearby", clause -> playerWithin(1, "nearby"));
  }

  private static Fact feels(MatchedClause clause) {
    String feeling = clause.words("feeling");
    String need = Literals.print(requireNonNull(FEELINGS.get(feeling)));
    String test = "$senses.feels(" + clause.actor() + ", " + need + ")";
    return new Fact(Condition.stating(test, "you are", feeling));
  }

  private static Condition present(String except) {
    String test = "$senses.has_company(this, " + except + ")";
    return Condition.of(test, "nobody else is here", "someone is here");
  }

  private static Fact playerWithin(int rooms, String where) {
    String test = "$senses.player_within(this, " + rooms + ")";
    return new Fact(Condition.stating(test, "a player is", where));
  }

  private static void addRules() {
    TABLE
        .add(
            "(?:it is |(?:the )?time(?: of day)? (?:is|==) |at |(?:during|in) the )?" + TIME,
            GameFacts::isTime)
        .add("(?:<player> )?(?:wears?|is wearing|wearing) <thing>", GameFacts::wears);
  }

  private static Fact isTime(MatchedClause clause) {
    String test = "$senses.is_time(" + clause.literal("time") + ")";
    return new Fact(
        rulesAnswer("time_of_day", "the time of day"),
        Condition.stating(test, "it is", clause.words("time")));
  }

  private static Fact wears(MatchedClause clause) {
    boolean isItself = clause.isItself("thing");
    String what = isItself ? "this" : clause.literal("thing");
    String test = "$senses.wears(" + clause.actor() + ", " + what + ")";
    String state = "wearing " + (isItself ? "it" : "the " + clause.words("thing"));
    return new Fact(
        rulesAnswer("worn", "wearing things"), Condition.stating(test, "you are", state));
  }

  private static Condition rulesAnswer(String method, String subject) {
    String test = "$senses.rules_for(" + Literals.print(method) + ")";
    return Condition.of(
        test, "this game has no rules for " + subject, "the game's rules forbid it");
  }

  private static void addObjects() {
    TABLE
        .add("(?:the )?room is (?<light>dark|darkness|lit|light|bright)", GameFacts::roomIs)
        .add("<thing> is (?<state>open|closed|shut|locked|unlocked|lit|unlit)", GameFacts::isSet)
        .add("(?:it is )?in[ _](?:the |<player> <own> )?inventory", GameFacts::isCarried)
        .add("<place> is empty", clause -> new Fact(holdsAtLeast(clause, 1).not()))
        .add(
            "nothing is (?:in|on|inside) <place>",
            clause -> new Fact(holdsAtLeast(clause, 1).not()))
        .add(
            """
            (?:there is )?%1$s<thing>(?: is)? (?:in|on|inside) <place>
            <place> (?:contains?|holds?) %1$s<thing>
            <place> (?:has|have) %1$s<thing> (?:in|on) it
            """
                .formatted("(?:(?:at least )?(?<count>\\d{1,9}) (?:\\+ |or more )?)?"),
            GameFacts::holds);
  }

  private static Fact roomIs(MatchedClause clause) {
    boolean asksForLight = !clause.words("light").startsWith("dark");
    return new Fact(SurroundingConditions.isDark("this").negatedIf(asksForLight));
  }

  private static Fact isCarried(MatchedClause clause) {
    return new Fact(SurroundingConditions.isCarriedBy(clause.actor()));
  }

  private static Fact isSet(MatchedClause clause) {
    FlagWords.FlagValue setting =
        requireNonNull(
            FlagWords.forAdjective(clause.words("state"), WorldFacts.CORE_FLAGS::contains));
    String thing = clause.thingWith(setting.flag());
    String subject = "the " + clause.words("thing") + " is";
    Condition flag =
        Condition.stating(Operands.stat(thing, setting.flag()).code(), subject, setting.flag());
    return new Fact(Condition.stating(thing, subject, "here"), flag.negatedIf(!setting.value()));
  }

  private static Fact holds(MatchedClause clause) {
    int least = Math.max(1, clause.count());
    String things = clause.words("thing");
    if (things.matches(ANYTHING)) {
      return new Fact(holdsAtLeast(clause, least));
    } else if (clause.isItself("thing")) {
      String test = "$space.is_within(this, " + clause.place() + ")";
      return new Fact(Condition.stating(test, "it is", "in " + placeName(clause)));
    }
    String count = "$senses.count(" + clause.place() + ", " + clause.literal("thing") + ")";
    return new Fact(atLeast(clause, count, least, (least == 1 ? "the" : least) + " " + things));
  }

  private static Condition holdsAtLeast(MatchedClause clause, int least) {
    String count = "lengthof($senses.things_in(" + clause.place() + "))";
    return atLeast(clause, count, least, least == 1 ? "something" : least + " things");
  }

  private static Condition atLeast(MatchedClause clause, String count, int least, String things) {
    String place = placeName(clause);
    return new Condition(
        count + " >= " + least,
        count + " < " + least,
        place + " must hold " + things,
        place + " holds " + things);
  }

  private static String placeName(MatchedClause clause) {
    return clause.isItself("place") ? "it" : "the " + clause.words("place");
  }
}
