package permafrost.vm;

/**
 * The budgets of world code.
 *
 * @param ticks what one slice may spend
 * @param valueSize the most elements and characters in one value, at every depth
 * @param callDepth the most calls inside one another
 */
public record Limits(long ticks, long valueSize, int callDepth) {
  public static final Limits STANDARD = new Limits(5_000_000, 4_000_000, 500);

  /** More ticks than can be spent, yet few enough that sums of them do not overflow. */
  public static final long UNLIMITED_TICKS = Long.MAX_VALUE / 4;

  public Limits withTicks(long newTicks) {
    return new Limits(newTicks, valueSize, callDepth);
  }
}
