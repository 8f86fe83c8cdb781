package permafrost.lang;

/** A word that may stand before {@code method}. */
public enum Modifier {
  BLOCKED,
  PROTECTED,
  PRIVILEGED,
  NATIVE
}
