package permafrost.builtin;

import static permafrost.value.ErrorCode.E_RANGE;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.lang.Diagnostics;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.Json;
import permafrost.value.Literals;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Type;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Inlinable;
import permafrost.vm.Slice;

/** Types and conversions. */
public final class ConversionBuiltins {
  private static final List<ErrorCode> ERRORS = List.of(ErrorCode.values());
  private static final Pattern FLOAT =
      Pattern.compile("\\s*+([-+]?(\\d++(\\.\\d*+)?|\\.\\d++)([eE][-+]?\\d++)?)");
  private static final Pattern WORLD_OF_ID = Pattern.compile("\\d++\\s*+@\\s*+([\\w\\p{L}-]*+)");

  private ConversionBuiltins() {}

  @Builtin(
      doc =
          """
      Returns the code of the value's type. A type word stands for its code.
      > typeof("a") == STR => 1
      > typeof({}) => 3
      """)
  @Inlinable
  @SuppressWarnings("EnumOrdinal") // A type's ordinal is its code in COOL.
  public static long typeof(Object value) {
    return Type.of(value).ordinal();
  }

  @Builtin(
      doc =
          """
      Returns the word for the value's type.
      > typename(1.5) => "float"
      """)
  public static String typename(Object value) {
    return Type.of(value).word();
  }

  @Builtin(
      doc =
          """
      Returns the number of characters in a string, elements in a list or keys in a map.
      > lengthof("né😀") => 3
      > lengthof({1, {2, 3}}) => 2
      > lengthof(7) raises E_ARGTYPE
      """)
  @Inlinable
  public static long lengthof(Object value) {
    if (value instanceof CoolList list) {
      return list.size();
    } else if (Strings.is(value)) {
      return Strings.length(value);
    } else if (value instanceof CoolMap map) {
      return map.size();
    }
    throw Costs.wrongType("lengthof", "a str, list or map", value);
  }

  @Builtin(
      doc =
          """
      Returns a string as it is, an error's message, and any other value as it is written in source.
      > tostr(12) => "12"
      > tostr(E_DIV) => "Division by zero"
      > tostr({#3, E_DIV}) => "{#3, E_DIV}"
      """)
  public static Object tostr(Slice slice, Object value) {
    if (Strings.is(value)) {
      return value;
    } else if (value instanceof Long number) {
      return number.toString();
    }
    chargeToPrint(slice, value);
    return Strings.of(Literals.text(value));
  }

  @Builtin(
      doc =
          """
      Returns the value as it is written in source, which `from_literal` reads back.
      > toliteral("a") => "\\"a\\""
      > toliteral(E_DIV) => "E_DIV"
      """)
  public static String toliteral(Slice slice, Object value) {
    chargeToPrint(slice, value);
    return Literals.print(value);
  }

  @Builtin(
      doc =
          """
      Returns the value that `text` spells out. It runs no code, so it is safe on what a player types.
      Raises E_RANGE if the text is not a literal.
      > from_literal("{1, [2 => #3]}") => {1, [2 => #3]}
      > from_literal("1 + 1") raises E_RANGE
      """)
  public static Object fromLiteral(Slice slice, String text) {
    slice.charge(Parser.ticksFor(text));
    Diagnostics diagnostics = new Diagnostics(new SourceText("literal", text));
    Object value = Parser.literal(diagnostics, slice.world().name()::localized);
    if (value == null) {
      throw new CoolError(E_RANGE, "from_literal: " + diagnostics.all().get(0).message());
    }
    return value;
  }

  @Builtin(
      doc =
          """
      Returns the whole number that a string starts with (0 if none), a float without its fraction,
      an object's id or an error's number. Raises E_RANGE if it does not fit in a num.
      > tonum(" -12 coins") => -12
      > tonum("coins") => 0
      > tonum(-3.9) => -3
      > tonum(#7) => 7
      > tonum("9223372036854775808") raises E_RANGE
      """)
  public static long tonum(Slice slice, Object value) {
    if (value instanceof CharSequence text) {
      slice.chargeText(text.length());
      return leadingNumber("tonum", text, skipBlanks(text)).orElse(0);
    }
    return number("tonum", value);
  }

  @Builtin(
      doc =
          """
      Like `tonum`, but returns a float, and reads a fraction and an exponent.
      > tofloat("2.5e3 metres") => 2500.0
      > tofloat(3) => 3.0
      > tofloat("1e999") raises E_RANGE
      """)
  public static double tofloat(Slice slice, Object value) {
    if (value instanceof CharSequence text) {
      slice.charge(Ticks.PRINT_ELEMENT + text.length());
      Matcher number = FLOAT.matcher(text);
      return number.lookingAt()
          ? MathBuiltins.finite("tofloat", Double.parseDouble(number.group(1)))
          : 0;
    }
    return value instanceof Double real ? real : (double) number("tofloat", value);
  }

  @Builtin(
      doc =
          """
      Returns the object with this id, which need not exist; `#-1` for text that starts with no id.
      > toobj("#34") => #34
      > toobj("34") => #34
      > toobj("#13@west") => #13@west
      > toobj("lamp") => #-1
      """)
  public static ObjId toobj(Slice slice, Object value) {
    if (value instanceof CharSequence text) {
      slice.chargeText(text.length());
      int start = skipBlanks(text);
      int digits = isAt(text, start, '#') ? start + 1 : start;
      long number = isAt(text, digits, '+') ? -1 : leadingNumber("toobj", text, digits).orElse(-1);
      Matcher world = WORLD_OF_ID.matcher(text).region(digits, text.length());
      if (!world.lookingAt()) {
        return new ObjId(number);
      }
      return RemoteId.isWorldName(world.group(1))
          ? slice.world().name().localized(RemoteId.of(number, world.group(1)))
          : ObjId.NOTHING;
    }
    return value instanceof ObjId object ? object : new ObjId(number("toobj", value));
  }

  @Builtin(
      doc =
          """
      Returns the error with this name or number. Raises E_RANGE if there is none.
      > toerr("e_div") => E_DIV
      > toerr(1) => E_TYPE
      > toerr(99) raises E_RANGE
      """)
  public static ErrorCode toerr(Slice slice, Object value) {
    ErrorCode code;
    if (value instanceof CharSequence text) {
      slice.chargeText(text.length());
      code = ErrorCode.named(text.toString());
    } else {
      long number = number("toerr", value);
      code = number >= 0 && number < ERRORS.size() ? ERRORS.get((int) number) : null;
    }
    if (code == null) {
      throw Costs.outOfRange("toerr", "needs the name or number of an error", value);
    }
    return code;
  }

  @Builtin(
      doc =
          """
      Returns the value as JSON. Objects, errors and map keys become strings, but E_NONE is `null`.
      COOL's `true` and `false` are 1 and 0, so list in `booleans` the keys, at any depth, whose
      nums are to be written as `true` or `false`.
      > to_json(["exits" => {#3, 1.5}]) => "{\\"exits\\":[\\"#3\\",1.5]}"
      > to_json(["a" => false, "n" => 0], {"a"}) => "{\\"a\\":false,\\"n\\":0}"
      > to_json({["On" => 2], ["on" => "x"]}, {"ON"}) => "[{\\"On\\":true},{\\"on\\":\\"x\\"}]"
      > to_json([], {1}) raises E_ARGTYPE
      """)
  public static String toJson(Slice slice, Object value, CoolList booleans) {
    chargeToPrint(slice, value);
    slice.charge(Ticks.START_JSON + Values.size(value) + Values.size(booleans));
    Set<String> keys = new HashSet<>();
    for (Object key : booleans) {
      if (!Strings.is(key)) {
        throw new CoolError(
            ErrorCode.E_ARGTYPE, "to_json: a key must be a str, got " + Values.describe(key));
      }
      keys.add(Strings.fold(key.toString()));
    }
    return Json.print(value, keys);
  }

  @Builtin
  public static String toJson(Slice slice, Object value) {
    return toJson(slice, value, CoolList.EMPTY);
  }

  @Builtin(
      doc =
          """
      Returns the value of a JSON text. `true` and `false` are 1 and 0, and `null` is E_NONE. Control
      characters are left out of strings. Raises E_RANGE if the text is not JSON.
      > from_json("{\\"a\\": [1, 2.5, true, null]}") => ["a" => {1, 2.5, 1, E_NONE}]
      > from_json("[1,") raises E_RANGE
      """)
  public static Object fromJson(Slice slice, String text) {
    slice.charge(20 + 3L * text.length());
    return Json.parse(text);
  }

  /** Pays for printing a value: by the element, but for the text in it by the character. */
  static void chargeToPrint(Slice slice, Object value) {
    long elements = (Values.footprint(value) - Values.size(value)) / 16;
    slice.charge(
        Ticks.PRINT_ELEMENT * elements + (value instanceof Double ? Ticks.PRINT_ELEMENT : 1));
    slice.chargeText(2 * Values.size(value));
  }

  private static long number(String function, Object value) {
    if (value instanceof Long number) {
      return number;
    } else if (value instanceof Double real) {
      return MathBuiltins.whole(function, real);
    } else if (value instanceof ObjId object) {
      return object.number();
    } else if (value instanceof ErrorCode code) {
      return ERRORS.indexOf(code);
    }
    throw Costs.wrongType(function, "a str, num, float, obj or err", value);
  }

  private static OptionalLong leadingNumber(String function, CharSequence text, int start) {
    int digits = isAt(text, start, '-') || isAt(text, start, '+') ? start + 1 : start;
    int end = digits;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    try {
      return end == digits
          ? OptionalLong.empty()
          : OptionalLong.of(Long.parseLong(text, start, end, 10));
    } catch (NumberFormatException e) {
      throw Costs.outOfRange(function, "the number must fit in 64 bits", text);
    }
  }

  private static int skipBlanks(CharSequence text) {
    int start = 0;
    while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
      start++;
    }
    return start;
  }

  private static boolean isAt(CharSequence text, int offset, char expected) {
    return offset < text.length() && text.charAt(offset) == expected;
  }
}
