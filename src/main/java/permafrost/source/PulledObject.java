package permafrost.source;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.value.ObjId;
import permafrost.world.WorldObject;

/** A declaration that is imported from a pulled folder. It has the owner that a push would give. */
final class PulledObject extends CoolObject {
  private final ObjId owner;

  PulledObject(
      Installer installer, Diagnostics diagnostics, ObjectOutline outline, ObjId id, ObjId owner) {
    super(installer, diagnostics, outline, id);
    this.owner = owner;
  }

  /** An object that has changed hands since the pull stays with its new owner. */
  @Override
  public @Nullable ObjId impliedOwner() {
    WorldObject object = installer.world.find(id());
    boolean isHers = object == null ? outline.number() != null : object.owner().equals(owner);
    return isHers ? owner : super.impliedOwner();
  }

  @Override
  boolean isWrittenBy(ObjId someOwner) {
    return owner.equals(someOwner) || super.isWrittenBy(someOwner);
  }

  /** The file of a team has its variables, but not the clauses that make it a team. */
  @Override
  public boolean isPartial() {
    return owner.equals(id()) || super.isPartial();
  }
}
