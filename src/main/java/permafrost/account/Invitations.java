package permafrost.account;

import static permafrost.value.ErrorCode.E_RANGE;

import java.security.SecureRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.world.Table;
import permafrost.world.World;

/**
 * The codes that each let one person create a player, with a note on whom each is for. They are in
 * a table of the world, since any code could read a variable of {@code #0}.
 */
public final class Invitations {
  /** With no characters that are mistaken for each other when a code is copied by hand. */
  private static final String ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";

  private static final int RANDOM_LENGTH = 12;
  private static final Pattern WELL_FORMED = Pattern.compile("\\S{8,100}");

  private final Table<Object, Object> table;

  public Invitations(World world) {
    table = world.table("invitations");
  }

  /** A code that nobody can guess. */
  public static String randomCode() {
    StringBuilder code = new StringBuilder();
    new SecureRandom()
        .ints(RANDOM_LENGTH, 0, ALPHABET.length())
        .forEach(index -> code.append(ALPHABET.charAt(index)));
    return code.toString();
  }

  /** Raises E_RANGE if the code is too easy to guess, or could not be typed. */
  public void add(String code, String note) {
    if (!WELL_FORMED.matcher(code).matches()) {
      throw new CoolError(E_RANGE, "an invitation's code has 8 to 100 characters, and no spaces");
    }
    table.put(keyOf(code), Strings.of(note));
  }

  boolean includes(String code) {
    return table.get(keyOf(code)) != null;
  }

  /** Ends an invitation, and says whether there was one. */
  public boolean remove(String code) {
    boolean existed = includes(code);
    table.remove(keyOf(code));
    return existed;
  }

  /** Each code, with its note. */
  public CoolMap all() {
    var all = CoolMap.builder();
    new TreeMap<>(table.rows()).forEach(all::put);
    return all.build();
  }

  private static String keyOf(String code) {
    return Strings.fold(code.strip());
  }
}
