package permafrost.world;

import java.util.Locale;

/** What an owner who is no wizard can have only so much of. */
public enum Quota {
  OBJECTS(1_000),
  BYTES(16 << 20),
  TASKS(1_000);

  final long standardLimit;

  Quota(long standardLimit) {
    this.standardLimit = standardLimit;
  }

  public long standardLimit() {
    return standardLimit;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
