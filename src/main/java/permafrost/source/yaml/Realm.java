package permafrost.source.yaml;

import java.util.Locale;

/** How a YAML object came into the world. A file only ever replaces an object of its own realm. */
public enum Realm {
  CORE,
  DEMO,
  IMPORTED,
  /** By {@code @yaml}. Each builder's objects are a realm apart. */
  PASTED;

  String folder() {
    return name().toLowerCase(Locale.ROOT) + "/";
  }
}
