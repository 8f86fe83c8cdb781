package permafrost.value;

import java.util.Locale;

/** The types of COOL, in the order of their {@code typeof} codes. */
public enum Type {
  STR,
  NUM,
  OBJ,
  LIST,
  MAP,
  ERR,
  FLOAT,
  ANY;

  /** The type of a value; never {@link #ANY}. */
  public static Type of(Object value) {
    if (value instanceof Long) {
      return NUM;
    } else if (Strings.is(value)) {
      return STR;
    } else if (value instanceof ObjId) {
      return OBJ;
    } else if (value instanceof CoolList) {
      return LIST;
    } else if (value instanceof CoolMap) {
      return MAP;
    } else if (value instanceof Double) {
      return FLOAT;
    } else if (value instanceof ErrorCode) {
      return ERR;
    }
    throw new IllegalArgumentException("not a COOL value: " + value.getClass().getName());
  }

  /** The Java class of nearly all values of this type: a long string has another. */
  public Class<?> usualClass() {
    return switch (this) {
      case STR -> String.class;
      case NUM -> Long.class;
      case OBJ -> ObjId.class;
      case LIST -> CoolList.class;
      case MAP -> CoolMap.class;
      case ERR -> ErrorCode.class;
      case FLOAT -> Double.class;
      case ANY -> Object.class;
    };
  }

  /** The word that names this type in source. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What a variable of this type holds if its declaration gives no value. */
  public Object initialValue() {
    return switch (this) {
      case STR -> "";
      case NUM, ANY -> 0L;
      case OBJ -> ObjId.NOTHING;
      case LIST -> CoolList.EMPTY;
      case MAP -> CoolMap.EMPTY;
      case ERR -> ErrorCode.E_NONE;
      case FLOAT -> 0.0;
    };
  }
}
