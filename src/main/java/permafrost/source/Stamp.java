package permafrost.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.value.CoolList;
import permafrost.value.Literals;

/**
 * What an object once was, as far as a merge needs to know: a fingerprint of each part. In its text
 * each has twelve characters, four for the key and eight for the content. Stamps are stored and
 * exported, so the way they are made must never change.
 */
public final class Stamp {
  public static final Stamp NONE = new Stamp("");

  private static final int KEY_LENGTH = 4;
  private static final int LENGTH = 12;
  private static final int CONTENT_BYTES = 6;
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder();

  /** Fingerprints by the start that they have from their key. */
  private final Map<String, List<String>> byKey = new HashMap<>();

  public Stamp(String text) {
    for (int at = 0; at + LENGTH <= text.length(); at += LENGTH) {
      byKey
          .computeIfAbsent(text.substring(at, at + KEY_LENGTH), key -> new ArrayList<>(1))
          .add(text.substring(at, at + LENGTH));
    }
  }

  /** The text of the stamp of a definition. */
  public static String of(Definition definition) {
    StringBuilder text = new StringBuilder();
    definition.byKey().forEach((key, part) -> text.append(fingerprint(key, part)));
    return text.append(fingerprint(order(definition))).toString();
  }

  /** The order of the parts, as one more part. */
  public static Part order(Definition definition) {
    return new Part.Fact("order", CoolList.copyOf(definition.byKey().keySet()));
  }

  public static String fingerprint(Part part) {
    return fingerprint(part.key(), part);
  }

  public static String fingerprint(String key, Part part) {
    return start(key) + digest(Literals.print(PartCodec.encode(part)));
  }

  private static String start(String key) {
    int hash = key.hashCode();
    int folded = hash ^ (hash >>> 24);
    return BASE64.encodeToString(
        new byte[] {(byte) (folded >> 16), (byte) (folded >> 8), (byte) folded});
  }

  /** Eight characters that stand for a text. */
  public static String digest(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return BASE64.encodeToString(Arrays.copyOf(hash, CONTENT_BYTES));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Whether the object had exactly this part. */
  public boolean has(String key, Part part) {
    return hasKey(key) && fingerprints(key).contains(fingerprint(key, part));
  }

  public boolean has(Part part) {
    return has(part.key(), part);
  }

  /** Whether the object had any part of this key. The rare wrong yes only adds a conflict. */
  public boolean hasKey(String key) {
    return byKey.containsKey(start(key));
  }

  public List<String> fingerprints(String key) {
    return byKey.getOrDefault(start(key), List.of());
  }

  /** The text of this stamp, with those of another in place of its own for the same keys. */
  public String overlaidWith(Stamp newer) {
    Map<String, List<String>> all = new HashMap<>(byKey);
    all.putAll(newer.byKey);
    return String.join("", all.values().stream().flatMap(List::stream).sorted().toList());
  }
}
