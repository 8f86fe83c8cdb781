package permafrost.source.files;

import permafrost.source.SystemNames;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.world.WorldObject;

/** What an export or a pull calls the file of an object, such as {@code 57-brass-bell.cool}. */
public final class FileNames {
  private static final int MAX_SLUG_LENGTH = 40;

  private FileNames() {}

  /** The number makes each name unique, and keeps it from being one that Windows reserves. */
  public static String of(WorldObject object, SystemNames names) {
    String slug = slug(title(object, names));
    return object.id() + (slug.isEmpty() ? "" : "-" + slug) + ".cool";
  }

  /** Only an object's own name counts, so that renaming a parent renames no other file. */
  private static String title(WorldObject object, SystemNames names) {
    String title = object.id() == 0 ? "system" : names.nameOf(object);
    title = title.replaceFirst("^#\\d+", ""); // The owner of #12.kite is no part of its name.
    int index = object.shape().indexOf("name");
    if (title.isEmpty() && index >= 0 && Strings.is(object.state().value(index))) {
      return Styles.strip(object.state().value(index).toString());
    }
    return title;
  }

  private static String slug(String title) {
    StringBuilder slug = new StringBuilder();
    String lower = Strings.fold(title);
    boolean inGap = false;
    for (int i = 0; i < lower.length() && slug.length() < MAX_SLUG_LENGTH; i++) {
      char c = lower.charAt(i);
      boolean isPlain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
      if (isPlain) {
        slug.append(inGap && !slug.isEmpty() ? "-" : "").append(c);
      }
      inGap = !isPlain;
    }
    return slug.toString();
  }
}
