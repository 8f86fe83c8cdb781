package permafrost.sims;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.Strings;

/** Something that happens to an object or around it, and sets off the actions that wait for it. */
enum Event {
  ENTER("(enters?|arrives?|comes_in)(_the|_this)?(_room)?", "on_arrive"),
  LEAVE("(leaves?|exits?)(_the|_this)?(_room)?", "on_leave"),
  TAKE("takes?(_it|_this)?|picks_it_up|(it_is_)?taken", null),
  DROP("drops?(_it|_this)?|(it_is_)?dropped", null);

  private static final String SOMEONE = "(on_|when_)?((a_|the_)?player_|someone_|anyone_)?";

  private final Pattern wording;

  /** The core's hook, which only an object that waits for this has. Null if all have theirs. */
  final @Nullable String hook;

  Event(String wording, @Nullable String hook) {
    this.wording = Pattern.compile(SOMEONE + "(" + wording + ")");
    this.hook = hook;
  }

  /** The event that some words name, such as "on_enter" or "the player leaves". */
  static @Nullable Event named(String words) {
    String key = Words.key(words);
    return Stream.of(values()).filter(e -> e.wording.matcher(key).matches()).findAny().orElse(null);
  }

  /** What the core calls it. */
  String word() {
    return Strings.fold(name());
  }
}
