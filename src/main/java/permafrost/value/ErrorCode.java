package permafrost.value;

/** The errors of COOL, in the order of their numbers. */
public enum ErrorCode {
  E_NONE,
  E_TYPE,
  E_RANGE,
  E_INVIND,
  E_DIV,
  E_MAXREC,
  E_METHODNF,
  E_VARNF,
  E_VERBNF,
  E_FOR,
  E_PERM,
  E_SERVERNF,
  E_SERVERDN,
  E_OBJNF,
  E_MESSAGE,
  E_TIMEOUT,
  E_STACKUND,
  E_STACKOVR,
  E_INTERNAL,
  E_FILE,
  E_ARGTYPE,
  E_NARGS,
  E_TICKS,
  E_TERM,
  E_MAPNF,
  E_QUOTA
}
