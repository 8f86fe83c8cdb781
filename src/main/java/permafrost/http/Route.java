package permafrost.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import permafrost.net.web.PageRequest;
import permafrost.value.ObjId;

/**
 * The object that answers requests under one name, and what a request must prove first.
 *
 * @param secret the name of the secret that it must prove to know, or ""
 * @param header the one that carries the proof, in lower case, or ""
 */
record Route(ObjId object, Proof proof, String secret, String header) {
  private static final String HMAC = "HmacSHA256";

  /** How a request shows that its sender knows the secret. The names are stored. */
  enum Proof {
    NONE,
    /** The header holds the secret itself, perhaps after "Bearer". */
    SECRET,
    /** It holds the HMAC-SHA256 of the body in hex, perhaps after "sha256=". */
    SIGNATURE;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  boolean isProvedBy(PageRequest request, Secret key) {
    String given = request.head().headers().get(header, "");
    if (proof == Proof.SECRET) {
      return areEqual(given.replaceFirst("(?i)^Bearer +", ""), key.value());
    }
    String signature = given.toLowerCase(Locale.ROOT).replaceFirst("^sha256=", "");
    return areEqual(signature, signatureOf(request.body(), key));
  }

  /** The time that this takes does not tell how much of a guess was right. */
  private static boolean areEqual(String given, String expected) {
    return MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
  }

  private static String signatureOf(byte[] body, Secret key) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(key.value().getBytes(UTF_8), HMAC));
      return HexFormat.of().formatHex(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JVM has " + HMAC, e);
    }
  }
}
