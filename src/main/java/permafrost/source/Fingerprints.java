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
import java.util.Set;
import permafrost.value.CoolList;
import permafrost.value.Literals;

/**
 * What an object once was, as far as a merge needs to know: a fingerprint of each part. In their
 * text each has twelve characters, four for the key and eight for the content. They are stored and
 * exported, so the way they are made must never change.
 */
public final class Fingerprints {
  public static final Fingerprints NONE = new Fingerprints("");

  static final int LENGTH = 12;
  private static final int KEY_LENGTH = 4;
  private static final int CONTENT_BYTES = 6;
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder();
  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(Fingerprints::sha256);

  /** Fingerprints by their first four characters. */
  private final Map<String, List<String>> byKey = new HashMap<>();

  public Fingerprints(String text) {
    for (int at = 0; at + LENGTH <= text.length(); at += LENGTH) {
      byKey
          .computeIfAbsent(text.substring(at, at + KEY_LENGTH), key -> new ArrayList<>(1))
          .add(text.substring(at, at + LENGTH));
    }
  }

  /** The text of the fingerprints of a definition. */
  public static String of(Definition definition) {
    return NONE.updatedTo(definition, Set.of());
  }

  /** The text for a definition, but with these older fingerprints for the kept keys. */
  public String updatedTo(Definition definition, Set<String> keptKeys) {
    StringBuilder text = new StringBuilder();
    definition
        .byKey()
        .forEach((key, part) -> text.append(keptKeys.contains(key) ? "" : of(key, part)));
    keptKeys.forEach(key -> forKey(key).forEach(text::append));
    return text.append(of(order(definition))).toString();
  }

  /** The order of the parts, made into a part so that it has a fingerprint too. */
  private static Part order(Definition definition) {
    return new Part.Fact("order", CoolList.copyOf(definition.byKey().keySet()));
  }

  static String of(Part part) {
    return of(part.key(), part);
  }

  private static String of(String key, Part part) {
    return keyHash(key) + digest(Literals.print(PartCodec.encode(part)));
  }

  private static String keyHash(String key) {
    int hash = key.hashCode();
    int folded = hash ^ (hash >>> 24);
    return BASE64.encodeToString(
        new byte[] {(byte) (folded >> 16), (byte) (folded >> 8), (byte) folded});
  }

  /** Eight characters that stand for a text. */
  public static String digest(String text) {
    byte[] hash = SHA_256.get().digest(text.getBytes(UTF_8));
    return BASE64.encodeToString(Arrays.copyOf(hash, CONTENT_BYTES));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Whether the object had exactly this part. */
  boolean has(String key, Part part) {
    return hasKey(key) && forKey(key).contains(of(key, part));
  }

  /** Whether the object had any part of this key. The rare wrong yes only adds a conflict. */
  boolean hasKey(String key) {
    return byKey.containsKey(keyHash(key));
  }

  /** The most fingerprints that one look-up goes through. */
  int mostVersions() {
    return byKey.values().stream().mapToInt(List::size).max().orElse(0);
  }

  boolean hasOrderOf(Definition definition) {
    Part order = order(definition);
    return has(order.key(), order);
  }

  /** Whether the object had exactly these parts. */
  boolean matches(Definition definition) {
    return hasOrderOf(definition)
        && definition.byKey().entrySet().stream().allMatch(e -> has(e.getKey(), e.getValue()));
  }

  private List<String> forKey(String key) {
    return byKey.getOrDefault(keyHash(key), List.of());
  }

  /** The text of these, with some newer ones in place of those for the same keys. */
  String overlaidWith(Fingerprints newer) {
    Map<String, List<String>> all = new HashMap<>(byKey);
    all.putAll(newer.byKey);
    return String.join("", all.values().stream().flatMap(List::stream).sorted().toList());
  }
}
