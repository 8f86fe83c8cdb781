package permafrost.vm;

import permafrost.world.WorldObject;

/** Something that answers a message: nearly always a hidden class made from one routine. */
public abstract class Code {
  public static final Object[] NO_ARGUMENTS = {};

  /** The arguments of a call as an array. */
  public static Object[] arrayOf(Object args) {
    return args instanceof Object[] array ? array : new Object[] {args};
  }

  /**
   * Everything about the caller is passed as an argument, so that a call allocates no frame and an
   * error has nothing to restore.
   *
   * @param args an array that neither side changes, or else the one argument itself
   * @param caller {@code this} of the calling frame
   * @param depth how many frames there are with this one
   * @return a value, or a {@link Suspension} if the task is to wait
   */
  public abstract Object call(
      Slice slice,
      WorldObject self,
      Object args,
      WorldObject caller,
      WorldObject callerAuthority,
      int depth);
}
