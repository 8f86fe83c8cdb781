package permafrost.http;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.net.client.HostPattern;
import permafrost.net.client.Url;
import permafrost.value.CoolError;

/**
 * A token, key or whole URL of the admin's, which world code knows only by name.
 *
 * @param host the one host that it may be sent to; null if it only checks incoming requests
 */
public record Secret(String name, String value, @Nullable HostPattern host) {
  public static final Pattern NAME = Pattern.compile("[\\w-]{1,64}");

  private static final String MASK = "[secret]";

  /** A shorter end of a URL is no token, and masking it would spoil ordinary text. */
  private static final int SHORTEST_URL_TOKEN = 16;

  /** Raises E_PERM unless the secret may be sent there. The message cannot name the URL's host. */
  void requireFor(Url url) {
    if (host == null) {
      throw new CoolError(E_PERM, "the secret '" + name + "' has no host, so it cannot be sent");
    } else if (!host.matches(url)) {
      throw new CoolError(E_PERM, "the secret '" + name + "' is for another host or port");
    } else if (!url.isSecure() && url.literal() == null) {
      throw new CoolError(E_PERM, "the secret '" + name + "' can be sent only over https");
    }
  }

  /** A reply's text without the secret, which some servers repeat. */
  String maskIn(String text) {
    String masked = text.replace(value, MASK);
    String urlToken = value.substring(value.lastIndexOf('/') + 1);
    return urlToken.length() < SHORTEST_URL_TOKEN ? masked : masked.replace(urlToken, MASK);
  }

  @Override
  public String toString() {
    return name;
  }
}
