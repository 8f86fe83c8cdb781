package permafrost.sims;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import permafrost.sims.FlagWords.FlagValue;
import permafrost.value.Literals;

/** The instructions that reach beyond the object. Most become calls to {@code $yaml_effects}. */
final class GameSteps {
  private static final String HEALTH = "hp|health|hit points?|damage";
  private static final String STAT = "(?<stat>" + HEALTH + "|gold|coins?|gold coins?|money)";

  private static final Map<String, FlagValue> FLAG_VERBS =
      Map.of(
          "open", new FlagValue("open", true),
          "close", new FlagValue("open", false),
          "shut", new FlagValue("open", false),
          "lock", new FlagValue("locked", true),
          "unlock", new FlagValue("locked", false),
          "light", new FlagValue("lit", true),
          "extinguish", new FlagValue("lit", false),
          "hide", new FlagValue("hidden", true),
          "reveal", new FlagValue("hidden", false));

  static final PhraseTable<List<String>> TABLE = new PhraseTable<>();

  static {
    addBuffs();
    addMoving();
    addGivingAndTaking();
    addSetting();
    addRules();
  }

  private GameSteps() {}

  private static void addBuffs() {
    TABLE.add(
        """
        (?<verb>grants?|apply|removes?) (?:the |an? )?<word> buff
        (?<verb>grants?|apply|removes?) (?:the |an? )?buff <word>
        """,
        GameSteps::buff);
  }

  private static List<String> buff(MatchedClause clause) {
    String name = Words.spoken(clause.words("word"));
    boolean grants = !clause.words("verb").startsWith("remove");
    if (grants && !clause.scope.draft.buffs.has(Words.key(name))) {
      throw new NotUnderstood("'buffs' does not define '" + name + "'");
    }
    String method = grants ? "grant" : "revoke";
    return List.of("this.%s(%s, %s);".formatted(method, clause.actor(), Literals.print(name)));
  }

  private static void addMoving() {
    TABLE
        .add(
            """
            (?:move|send|teleport|transport|put|drop) <player> (?:to|into|in) <place>
            <player> (?:goes|moves|falls|is moved|is sent|is teleported) (?:to|into) <place>
            """,
            clause -> call(clause, "relocate", clause.actor(), clause.room()))
        .add(
            "(?:move|send|teleport|put|place) <thing> (?:to|into|in|inside|on|onto) <place>",
            clause -> call(clause, "relocate", clause.thing(), clause.place()))
        .add(
            "(?:move|bring|teleport) <thing> here",
            clause -> call(clause, "relocate", clause.thing(), "$senses.room_of(this)"))
        .add("destroy <thing>", clause -> call(clause, "do_away_with", clause.thing()));
  }

  private static void addGivingAndTaking() {
    TABLE
        .add(
            """
            (?:give|hand) <player> <things>
            (?:give|hand|move) <things> to <player>
            (?:add|put|move) <things> (?:to|in|into) (?:<player> <own> |the )?inventory
            <player> (?:gets|gains|receives) <things>
            """,
            GameSteps::give)
        .add(
            """
            (?:take|remove) <things> from <player>(?: <own> inventory)?
            remove <things> from (?:the )?inventory
            <player> loses <things>
            """,
            GameSteps::take)
        .add(
            "(?:create|make|spawn) <things>(?: here)?",
            clause -> makeCopies(clause, () -> "$senses.room_of(this)"))
        .add(
            "(?:create|make|spawn) <things> (?:in|inside|on) <place>",
            clause -> makeCopies(clause, clause::place));
  }

  private static List<String> give(MatchedClause clause) {
    return clause.count() == 0
        ? call(clause, "hand_to", clause.actor(), clause.model())
        : makeCopies(clause, clause::actor);
  }

  private static List<String> take(MatchedClause clause) {
    return call(clause, "take_from", clause.actor(), clause.model(), Math.max(1, clause.count()));
  }

  /** The place is settled last, so that the first mistake in the clause is the one reported. */
  private static List<String> makeCopies(MatchedClause clause, Supplier<String> place) {
    return call(clause, "make_copies", clause.model(), Math.max(1, clause.count()), place.get());
  }

  private static void addSetting() {
    TABLE
        .add("(?<verb>" + String.join("|", FLAG_VERBS.keySet()) + ") <thing>", GameSteps::setFlag)
        .add(
            """
            set <thing> <own> <word> (?:to|=) <value>
            <thing> <own> <word> = <value>
            """,
            clause -> set(clause, Words.key(clause.words("word")), clause.value()))
        .add(
            """
            (?<verb>add|subtract) <amount> (?:to|from) <thing> <own> <word>
            (?<verb>increase|decrease|reduce) <thing> <own> <word> by <amount>
            <thing> <own> <word> (?<verb>[-+]=) <amount>
            """,
            GameSteps::change);
  }

  private static List<String> setFlag(MatchedClause clause) {
    FlagValue setting = requireNonNull(FLAG_VERBS.get(clause.words("verb")));
    return set(clause, setting.flag(), String.valueOf(setting.value()));
  }

  private static List<String> change(MatchedClause clause) {
    String key = Words.key(clause.words("word"));
    String old = Operands.stat(clause.thingWith(key), key).code();
    return set(clause, key, old + (adds(clause) ? " + " : " - ") + clause.amount());
  }

  private static boolean adds(MatchedClause clause) {
    return clause.words("verb").matches("add|increase|give|restore|gains|gets|receives|\\+=");
  }

  private static List<String> set(MatchedClause clause, String variable, String value) {
    return call(clause, "set_on", clause.thingWith(variable), Literals.print(variable), value);
  }

  private static void addRules() {
    TABLE
        .add(
            """
            (?:hurt|damage|wound) <player>(?: by| for)? <amount>(?: (?:%s|points?))?
            deal <amount> damage(?: to <player>)?
            <player> takes <amount> damage
            """
                .formatted(HEALTH),
            clause -> ask(clause, "hurt"))
        .add(
            "heal <player>(?: by| for)? <amount>(?: (?:%s|points?))?".formatted(HEALTH),
            clause -> ask(clause, "heal"))
        .add("(?:pay|award) <player> <amount>(?: (?:gold|coins?))?", clause -> ask(clause, "pay"))
        .add(
            """
            charge <player> <amount>(?: (?:gold|coins?))?
            <player> pays <amount>(?: (?:gold|coins?))?
            """,
            clause -> ask(clause, "charge"))
        .add(
            """
            (?<verb>add|subtract|remove|take) <amount> (?:to|from) <player> <own> %1$s
            (?<verb>increase|decrease|reduce) <player> <own> %1$s by <amount>
            <player> <own> %1$s (?<verb>[-+]=) <amount>
            <player> (?<verb>gains|gets|receives|loses) <amount> %1$s
            (?<verb>give) <player> <amount> %1$s
            (?<verb>add|give|restore|take|remove) <amount> %1$s (?:to|from) <player>
            """
                .formatted(STAT),
            GameSteps::changeStat);
  }

  private static List<String> changeStat(MatchedClause clause) {
    String stat = clause.words("stat");
    boolean adds = adds(clause) != stat.equals("damage");
    return ask(clause, stat.matches(HEALTH) ? (adds ? "heal" : "hurt") : (adds ? "pay" : "charge"));
  }

  private static List<String> ask(MatchedClause clause, String method) {
    return call(clause, "ask_rules", Literals.print(method), clause.actor(), clause.amount());
  }

  private static List<String> call(MatchedClause clause, String method, Object... arguments) {
    clause.scope.reachesGame = true;
    String list = Stream.of(arguments).map(String::valueOf).collect(Collectors.joining(", "));
    return List.of("this." + method + "(" + list + ");");
  }
}
