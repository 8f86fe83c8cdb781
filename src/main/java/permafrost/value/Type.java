package permafrost.value;

/** The types of COOL, in the order of their {@code typeof} codes. */
public enum Type {
  STR,
  NUM,
  OBJ,
  LIST,
  MAP,
  ERR,
  FLOAT,
  ANY
}
