package permafrost.sims;

import static permafrost.sims.Referent.Kind.EXIT;
import static permafrost.sims.Referent.Kind.ROOM;
import static permafrost.sims.Referent.Kind.THING;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.value.Literals;
import permafrost.value.Strings;

/** A clause that fits a row of a {@link PhraseTable}. It gives the COOL for each of its parts. */
final class MatchedClause {
  private static final Pattern ITSELF = Pattern.compile("it|itself|this|self");
  private static final Pattern ITS_ROOM = Pattern.compile("(this_)?room");
  private static final Pattern EXIT_BY_DIRECTION =
      Pattern.compile("((?:north|south)(?:east|west)?|east|west|up|down|out)_(?:door|exit)");

  private final Matcher match;
  final PhraseScope scope;

  MatchedClause(Matcher match, PhraseScope scope) {
    this.match = match;
    this.scope = scope;
  }

  /** A part in lower case and without its quotes, or "" if it is optional and was left out. */
  String words(String part) {
    String text = match.group(part);
    return text == null ? "" : Strings.fold(text).replace("\"", "");
  }

  String literal(String part) {
    return Literals.print(words(part));
  }

  String actor() {
    return scope.actor();
  }

  String amount() {
    return new Operands(scope).numeric(scope.draft.phrases.sum(match.group("amount"))).bracketed();
  }

  String value() {
    PhraseParser.SumContext value = scope.draft.phrases.sum(match.group("value"));
    return new Operands(scope).valueOfKind(ValueKind.ANYTHING, value).code();
  }

  /** How many things are meant: 1 for "a coin", 3 for "3 coins", and 0 for "the coin" itself. */
  int count() {
    String count = words("count");
    if (count.matches("0+")) {
      throw new NotUnderstood("it is about no things at all");
    }
    return count.matches("\\d+") ? Integer.parseInt(count) : count.isEmpty() ? 0 : 1;
  }

  boolean isItself(String part) {
    return ITSELF.matcher(words(part)).matches();
  }

  String thing() {
    return isItself("thing") ? "this" : bind("thing", Set.of(THING), "");
  }

  /** The COOL for the original of the things, which may be a prototype. */
  String model() {
    return thing().replace("this.referent(", "this.original_of(");
  }

  /** The COOL for a room, or a thing that may hold others. */
  String place() {
    return isItself("place") ? "this" : roomOr(Set.of(ROOM, THING));
  }

  String room() {
    return roomOr(Set.of(ROOM));
  }

  private String roomOr(Set<Referent.Kind> kinds) {
    boolean isItsRoom = ITS_ROOM.matcher(Words.key(words("place"))).matches();
    return isItsRoom ? "$senses.room_of(this)" : bind("place", kinds, "");
  }

  /** The COOL for a thing, a room or an exit that must have a variable. */
  String thingWith(String variable) {
    Matcher direction = EXIT_BY_DIRECTION.matcher(Words.key(words("thing")));
    if (direction.matches()) {
      return "this.exit_called(" + Literals.print(direction.group(1)) + ")";
    } else if (isItself("thing") && scope.draft.facts.coreNames().contains(variable)) {
      return "this";
    }
    return bind("thing", Set.of(THING, ROOM, EXIT), variable);
  }

  /** Settles now which object a noun means, so that no namesake can stand in for it in play. */
  private String bind(String part, Set<Referent.Kind> kinds, String variable) {
    String written = words(part);
    for (String noun : Words.singulars(Words.key(written))) {
      List<Referent> found = scope.draft.facts.referents().find(noun, kinds);
      if (found.size() > 1) {
        throw new NotUnderstood("several objects are called '" + written + "'; use an id");
      } else if (found.size() == 1) {
        return bind(noun, found.get(0), variable);
      }
    }
    String kind = kinds.contains(THING) ? "object" : "room";
    throw new NotUnderstood("no known " + kind + " is called '" + written + "'");
  }

  private String bind(String noun, Referent referent, String variable) {
    if (!variable.isEmpty() && !referent.hasVariable().test(variable)) {
      throw new NotUnderstood("the %s has no '%s'".formatted(Words.spoken(noun), variable));
    }
    scope.draft.referents.put(Referent.keyFor(noun, referent.kind()), referent.object());
    String finder = referent.kind() == EXIT ? "exit_called" : "referent";
    return "this." + finder + "(" + Literals.print(Words.spoken(noun)) + ")";
  }
}
