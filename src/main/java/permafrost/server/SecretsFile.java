package permafrost.server;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.http.Secret;
import permafrost.net.client.HostPattern;
import permafrost.net.client.Url;
import permafrost.value.CoolError;
import permafrost.value.Strings;

/**
 * The admin's secrets, as lines {@code NAME = VALUE} and {@code NAME.host = HOST} in the data
 * folder. Any part of a mistyped line may be a secret, so a mistake gives only the line's number.
 */
final class SecretsFile {
  private static final String NAME = "permafrost.secrets";
  private static final String HOST_SUFFIX = ".host";

  private SecretsFile() {}

  /** The secrets by their names in lower case. Throws a {@link SetupException} for a mistake. */
  static Map<String, Secret> read(Path data) {
    Path file = data.resolve(NAME);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return Map.of();
    }
    Map<String, Setting> values = new LinkedHashMap<>();
    Map<String, Setting> hosts = new LinkedHashMap<>();
    for (Setting setting : Setting.readAll(file)) {
      String key = Strings.fold(setting.name());
      boolean isHost = key.endsWith(HOST_SUFFIX);
      String name = isHost ? key.substring(0, key.length() - HOST_SUFFIX.length()) : key;
      if (!Secret.NAME.matcher(name).matches() || !setting.value().matches("[ -~]+")) {
        throw setting.mistake("expected NAME = VALUE or NAME.host = HOST, in ASCII.");
      }
      Setting first = (isHost ? hosts : values).put(name, setting);
      if (first != null) {
        throw setting.mistake("line " + first.line() + " has set this already.");
      }
    }
    Map<String, Secret> secrets = new HashMap<>();
    values.forEach(
        (name, line) ->
            secrets.put(name, new Secret(name, line.value(), hostOf(line, hosts.remove(name)))));
    if (!hosts.isEmpty()) {
      throw hosts.values().iterator().next().mistake("no secret has this name.");
    }
    return Map.copyOf(secrets);
  }

  /** A secret that is a URL is for that URL's host. */
  private static @Nullable HostPattern hostOf(Setting secret, @Nullable Setting host) {
    if (host != null) {
      HostPattern pattern = HostPattern.parse(host.value());
      if (pattern == null) {
        throw host.mistake("expected a host such as api.example.org, with no scheme or path.");
      }
      return pattern;
    }
    try {
      boolean isUrl = secret.value().matches("(?i)https?://.*");
      return isUrl ? HostPattern.of(Url.parse(secret.value())) : null;
    } catch (CoolError malformed) {
      throw secret.mistake("this is not a valid URL.");
    }
  }
}
