package permafrost.source.yaml;

import java.util.regex.Pattern;
import permafrost.lang.Diagnostic;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.sims.ObjectFile;

/** A YAML file of an import that gave no object, and why. */
record StrayFile(Diagnostics diagnostics, Diagnostic reason) {
  private static final Pattern OBJECT_LINE = Pattern.compile("(?im)^(object|room):");

  /**
   * YAML that is no object is left out. Invalid YAML stops the import, since it may be an object;
   * but people keep all sorts of notes beside their rooms, so there it must say that it is one.
   */
  void report(boolean isAmongRooms) {
    SourceText source = diagnostics.source();
    boolean claimsToBeObject =
        ObjectFile.isRoomOfFolder(source.name()) || OBJECT_LINE.matcher(source.text()).find();
    if (reason.message().equals(ObjectFile.NO_OBJECT) || (isAmongRooms && !claimsToBeObject)) {
      diagnostics.warning(
          reason.span(), reason.message() + ", so the file is left out", reason.hint());
    } else {
      diagnostics.error(reason.span(), reason.message(), reason.hint());
    }
  }
}
