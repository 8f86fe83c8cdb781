package permafrost.source.files;

/** What an import is for, which decides whose side it takes. */
public enum Mode {
  /** Takes what only the files have changed, and lists what both sides have. */
  MERGE,
  /** Takes the file's side in each conflict. */
  FORCE,
  /** Makes each object exactly what its file says. */
  RESET,
  /** Finds every mistake, and keeps nothing. */
  CHECK,
  /** Installs or upgrades the core, which was checked when the server was built. */
  CORE,
  /** Installs the demo, which was too. */
  DEMO;

  boolean isBundled() {
    return this == CORE || this == DEMO;
  }

  boolean fileWins() {
    return this == FORCE || this == RESET || this == CHECK;
  }
}
