package permafrost.builtin;

import static permafrost.value.ErrorCode.E_INVIND;
import static permafrost.value.ErrorCode.E_OBJNF;

import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/** Calls to strangers' code, and the budget of ticks that bounds them. */
public final class IsolationBuiltins {
  private IsolationBuiltins() {}

  @Builtin(
      doc =
          """
          Sends a message under a savepoint, and returns its result. If it fails or spends its
          budget, all that it did is undone and the error is returned. Within a slice, the objects
          of one owner share a tenth of the ticks for such calls. Nothing can wait beneath one.
          > isolated(this, "nothing") => E_METHODNF
          """)
  public static Object isolated(Frame frame, ObjId object, String method, Object... arguments) {
    WorldObject receiver = frame.world().find(object);
    if (receiver == null) {
      return object.remote() == null ? E_OBJNF : E_INVIND;
    }
    return frame.isolated(receiver, method, arguments);
  }

  @Builtin(
      doc =
          """
          Sends a message as `isolated` does, and then undoes all that it did and showed, even if it
          succeeded. Returns its result if that is a str or an error, and otherwise "". Nobody is
          told of a failure.
          > dry_run(this, "nothing") => E_METHODNF
          """)
  public static Object dryRun(Frame frame, WorldObject object, String method, Object... arguments) {
    Transaction transaction = frame.world().transaction();
    Transaction.Savepoint savepoint = transaction.savepoint();
    try {
      // Any other value could hold an object that is about to be unmade.
      Object result = frame.isolated(object, method, arguments);
      return result instanceof String || result instanceof ErrorCode ? result : "";
    } finally {
      transaction.rollback(savepoint);
    }
  }

  @Builtin(doc = "Returns the ticks that this slice, or this isolated call, may still spend.")
  public static long ticksLeft(Slice slice) {
    return slice.ticksLeft();
  }
}
