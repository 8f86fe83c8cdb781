package permafrost.value;

/** The 256 colours of xterm, for finding the nearest that a poorer terminal can show. */
final class Palette {
  static final int BASIC_COLOURS = 16;
  static final int ALL_COLOURS = 256;

  private static final int[] BASIC = {
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
    0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF
  };
  private static final int[] CUBE_LEVELS = {0, 95, 135, 175, 215, 255};
  private static final int FIRST_GREY = 232;

  private Palette() {}

  /** A colour of the palette as 0xRRGGBB: 16 basic ones, a cube of 6 a side, and 24 greys. */
  static int rgb(int index) {
    if (index < BASIC_COLOURS) {
      return BASIC[index];
    } else if (index >= FIRST_GREY) {
      return 0x010101 * (8 + 10 * (index - FIRST_GREY));
    }
    int cell = index - BASIC_COLOURS;
    return CUBE_LEVELS[cell / 36] << 16 | CUBE_LEVELS[cell / 6 % 6] << 8 | CUBE_LEVELS[cell % 6];
  }

  static int nearestBasic(int rgb) {
    int best = 0;
    for (int index = 1; index < BASIC_COLOURS; index++) {
      best = nearer(rgb, best, index);
    }
    return best;
  }

  /** The nearest outside the basic colours, which each terminal tints in its own way. */
  static int nearestIndexed(int rgb) {
    int red = rgb >> 16;
    int green = (rgb >> 8) & 0xFF;
    int blue = rgb & 0xFF;
    int inCube = BASIC_COLOURS + 36 * level(red) + 6 * level(green) + level(blue);
    int grey = FIRST_GREY + Math.min(23, Math.max(0, (red + green + blue) / 3 - 3) / 10);
    return nearer(rgb, inCube, grey);
  }

  private static int level(int channel) {
    int level = 0;
    while (level < 5 && 2 * channel > CUBE_LEVELS[level] + CUBE_LEVELS[level + 1]) {
      level++;
    }
    return level;
  }

  private static int nearer(int rgb, int first, int second) {
    return distance(rgb, rgb(second)) < distance(rgb, rgb(first)) ? second : first;
  }

  private static int distance(int a, int b) {
    int sum = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
      int difference = ((a >> shift) & 0xFF) - ((b >> shift) & 0xFF);
      sum += difference * difference;
    }
    return sum;
  }
}
