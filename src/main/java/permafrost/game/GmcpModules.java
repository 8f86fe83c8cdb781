package permafrost.game;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.net.Input;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Json;
import permafrost.value.Strings;

/**
 * The GMCP modules that a client has announced with {@code Core.Supports}. Most clients do so
 * before the login, when no world code is listening, so the server keeps them.
 */
final class GmcpModules {
  /** Anyone who can connect can send these messages, so what is read and kept is small. */
  private static final int MAX_MESSAGE = 4096;

  private static final int MAX_MODULES = 64;
  private static final Pattern MODULE =
      Pattern.compile("\\s*([A-Za-z][\\w.-]{0,49})(?:\\s+(\\d{1,9}))?\\s*");

  private CoolMap versions = CoolMap.EMPTY;

  /** The version of each module, by its name. */
  CoolMap versions() {
    return versions;
  }

  /** Takes back what {@link #versions} gave before a restart. */
  void restore(CoolMap earlier) {
    versions = earlier;
  }

  /** Takes note of a message if it announces modules. */
  void learn(Input.Gmcp message) {
    switch (Strings.fold(message.name())) {
      case "core.supports.set" -> versions = changed(CoolMap.EMPTY, message, /* adds= */ true);
      case "core.supports.add" -> versions = changed(versions, message, /* adds= */ true);
      case "core.supports.remove" -> versions = changed(versions, message, /* adds= */ false);
      default -> {}
    }
  }

  private static CoolMap changed(CoolMap before, Input.Gmcp message, boolean adds) {
    CoolMap after = before;
    for (Object entry : entriesOf(message.json()).toArray()) {
      Matcher module = MODULE.matcher(Strings.is(entry) ? entry.toString() : "");
      if (!module.matches()) {
        continue;
      }
      after = after.without(module.group(1));
      if (adds && after.size() < MAX_MODULES) {
        long version = module.group(2) == null ? 1 : Long.parseLong(module.group(2));
        after = after.with(module.group(1), version);
      }
    }
    return after;
  }

  private static CoolList entriesOf(String json) {
    try {
      return json.length() <= MAX_MESSAGE && Json.parse(json) instanceof CoolList list
          ? list
          : CoolList.EMPTY;
    } catch (CoolError badJson) {
      return CoolList.EMPTY; // The protocol has no way to complain.
    }
  }
}
