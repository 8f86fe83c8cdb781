package permafrost.source;

/** What an {@link Installer} is asked to do with objects that exist already. */
public enum Mode {
  /** Adds or replaces the members that the text gives, as {@code @program} does. */
  ADD,
  /** Replaces the parents, verbs and code. As in COOL 2.2, variables keep their values. */
  REPLACE,
  /** Like {@link #REPLACE}, but may also make objects, as {@code run} and {@code Engine} do. */
  LOAD,
  /** Merges a builder's YAML with what she pasted before. The text wins each conflict. */
  PASTE,
  /** Takes what only the files have changed, and lists what both sides have. */
  MERGE,
  /** Merges, and gives new numbers to another world's objects whose numbers are taken here. */
  RENUMBER,
  /** Merges, and takes the file's side in each conflict. */
  FORCE,
  /** Makes each object exactly what its file says. */
  RESET,
  /** Finds every mistake, and keeps nothing. */
  CHECK,
  /** Installs or upgrades the core, which was checked when the server was built. */
  CORE,
  /** Installs the demo, which was checked then too. */
  DEMO;

  /** Whether this is an admin's work: free of quotas, and able to set owners and authors. */
  public boolean isImport() {
    return !isPlainCode() && this != PASTE;
  }

  /** Whether the text overwrites the object, with no merge and no base kept. */
  boolean isPlainCode() {
    return this == ADD || this == REPLACE || this == LOAD;
  }

  public boolean isBundled() {
    return this == CORE || this == DEMO;
  }

  /** Whether what has happened in the world counts for nothing. */
  public boolean resets() {
    return this == RESET || this == CHECK;
  }

  /** A program that is only run may make its methods as it goes, or get them from its host. */
  boolean warnsOfCalls() {
    return this != LOAD && !isBundled();
  }

  boolean textWins() {
    return this == FORCE || this == PASTE || resets();
  }
}
