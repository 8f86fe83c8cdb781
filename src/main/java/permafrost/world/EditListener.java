package permafrost.world;

/** Hears of changes to code and of destructions, inside the transaction that makes them. */
public interface EditListener {
  /** The object's members are now others than {@code before}. */
  void edited(WorldObject object, Members before, WorldObject editor);

  /** The object, already emptied and without children, is about to be destroyed. */
  void destroying(WorldObject object, WorldObject destroyer);
}
