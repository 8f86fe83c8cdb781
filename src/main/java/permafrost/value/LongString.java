package permafrost.value;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A long string that is appended to in amortised O(1), and measured and indexed in O(1).
 *
 * <p>It begins as a plain {@code String}. Appending moves the text to a buffer with room to spare,
 * which later versions share: each sees only its own prefix, and only the longest may write after
 * it. Appending to any other version copies, and {@link Strings#concatCost} says so beforehand. Any
 * thread may read a string, but only one at a time may append to it.
 */
public final class LongString implements CharSequence {
  /** Where some characters take two chars, the offset of every this-many-th one is kept. */
  private static final int STRIDE = 16;

  private static final int[] NO_MARKS = {};
  private static final Buffer NO_BUFFER = new Buffer(0);

  private static final class Buffer {
    final char[] chars;
    int used;

    Buffer(int capacity) {
      chars = new char[capacity];
    }
  }

  private final Buffer buffer;
  private final int length;
  private int codePoints;

  /** Entry {@code n} is how far the offset of code point {@code n * STRIDE} is past its index. */
  private int[] marks;

  /** Always there when there is no buffer; otherwise made on demand. */
  private @Nullable String flat;

  LongString(String text) {
    buffer = NO_BUFFER;
    length = text.length();
    flat = text;
    marks = NO_MARKS;
    count(text, 0);
  }

  private LongString(LongString prefix, Buffer buffer, String added) {
    this.buffer = buffer;
    length = prefix.length + added.length();
    codePoints = prefix.codePoints;
    marks = buffer == prefix.buffer ? prefix.marks : prefix.marks.clone();
    count(added, prefix.length);
  }

  /** Counts and marks the code points of the text that ends this string, from {@code offset}. */
  private void count(String text, int offset) {
    if (offset == codePoints && text.codePointCount(0, text.length()) == text.length()) {
      codePoints = length;
      return;
    }
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (codePoints % STRIDE == 0) {
        int mark = codePoints / STRIDE;
        if (mark >= marks.length) {
          marks = Arrays.copyOf(marks, 2 * mark + 1);
        }
        marks[mark] = offset + i - codePoints;
      }
      codePoints++;
    }
  }

  int codePointCount() {
    return codePoints;
  }

  /** The offset in chars of the code point at an index. */
  int offset(int index) {
    if (index == codePoints) {
      return length;
    }
    int mark = index / STRIDE;
    int marked = mark * STRIDE + (mark < marks.length ? marks[mark] : 0);
    return Character.offsetByCodePoints(this, marked, index % STRIDE);
  }

  LongString append(String text) {
    if (text.isEmpty()) {
      return this;
    }
    Buffer target = buffer;
    if (!hasRoomFor(text.length())) {
      target = new Buffer(Math.toIntExact(appendCost(text.length())));
      if (flat != null) {
        flat.getChars(0, length, target.chars, 0);
      } else {
        System.arraycopy(buffer.chars, 0, target.chars, 0, length);
      }
    }
    text.getChars(0, text.length(), target.chars, length);
    target.used = length + text.length();
    return new LongString(this, target, text);
  }

  /** The chars written in place, or else the size of the new buffer. */
  long appendCost(long added) {
    return added == 0 || hasRoomFor(added) ? added : length + length / 2 + added;
  }

  private boolean hasRoomFor(long added) {
    return buffer.used == length && length + added <= buffer.chars.length;
  }

  /** Whether this is known, without reading it, to start with the other string. */
  boolean continues(LongString other) {
    return buffer != NO_BUFFER && buffer == other.buffer && length >= other.length;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public char charAt(int offset) {
    String text = flat;
    return text != null ? text.charAt(offset) : buffer.chars[Objects.checkIndex(offset, length)];
  }

  @Override
  public String subSequence(int from, int to) {
    Objects.checkFromToIndex(from, to, length);
    String text = flat;
    return text != null ? text.substring(from, to) : new String(buffer.chars, from, to - from);
  }

  @Override
  public String toString() {
    String text = flat;
    if (text == null) {
      text = subSequence(0, length);
      flat = text;
    }
    return text;
  }

  /** True for the same text in either form. {@link Values#same} is the symmetric test. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other != null
        && Strings.is(other)
        && length == Values.size(other)
        && CharSequence.compare(this, (CharSequence) other) == 0;
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }
}
