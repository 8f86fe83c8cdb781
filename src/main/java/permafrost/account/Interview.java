package permafrost.account;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.world.WorldObject;

/**
 * The questions that the rules put to one new player. They come before her account is made, so if
 * she leaves halfway nothing is left behind.
 */
final class Interview {
  // She is not logged in, so nobody pays for her connection or for the answers that are held.
  private static final int MAX_QUESTIONS = 100;
  private static final int MAX_ANSWER = 500;

  /** As a client sends that logs in by itself, or a person who has not noticed the question. */
  private static final Pattern LOGIN =
      Pattern.compile("(?is)(?:co|conn?|connect|create)\\s+\\S+\\s.*|@(?:new)?pass.*");

  private final Dialogue dialogue;
  private final LoginHooks hooks;
  private final String name;
  private final String password;
  private final Consumer<Map<WorldObject, CoolMap>> then;
  private final Queue<WorldObject> askers;
  private final Map<WorldObject, CoolMap> answers = new HashMap<>();
  private int questionsAsked;

  /**
   * @param password the one that she has chosen, which must not reach the world as an answer
   * @param then gets her answers to each rules object, unless she gives up
   */
  Interview(
      Dialogue dialogue,
      LoginHooks hooks,
      String name,
      String password,
      Consumer<Map<WorldObject, CoolMap>> then) {
    this.dialogue = dialogue;
    this.hooks = hooks;
    this.name = PlayerNames.normalize(name);
    this.password = password.strip();
    this.then = then;
    askers = new ArrayDeque<>(hooks.askers());
  }

  /** Asks the next question, or finishes if there is none. */
  void proceed() {
    while (!askers.isEmpty()) {
      LoginHooks.Question question = hooks.nextQuestion(askers.element(), name, answersSoFar());
      if (question != null) {
        ask(question);
        return;
      }
      askers.remove();
    }
    then.accept(answers);
  }

  private void ask(LoginHooks.Question question) {
    if (++questionsAsked > MAX_QUESTIONS) {
      dialogue.say("That is too many questions, so no player was created.");
    } else {
      dialogue.ask(question.text(), line -> take(question, line.strip()));
    }
  }

  private void take(LoginHooks.Question question, String answer) {
    if (answer.equalsIgnoreCase("quit") || answer.equalsIgnoreCase("@quit")) {
      dialogue.close("Goodbye.");
    } else if (answer.contains(password) || LOGIN.matcher(answer).matches()) {
      dialogue.say("That line was left out, as it may hold a password. Answer, or type @abort.");
      ask(question);
    } else if (answer.length() > MAX_ANSWER) {
      dialogue.say("An answer may have at most " + MAX_ANSWER + " characters.");
      ask(question);
    } else {
      answers.put(askers.element(), answersSoFar().with(question.key(), Strings.of(answer)));
      proceed();
    }
  }

  private CoolMap answersSoFar() {
    return answers.getOrDefault(askers.element(), CoolMap.EMPTY);
  }
}
