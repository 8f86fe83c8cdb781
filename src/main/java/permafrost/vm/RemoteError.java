package permafrost.vm;

import java.util.List;
import permafrost.value.CoolError;
import permafrost.value.ErrorCode;

/** An error that was raised in another world, and is raised again where the remote call waits. */
public final class RemoteError extends CoolError {
  private static final long serialVersionUID = 1;

  /** The frames that it left there, innermost first, in words. */
  final transient List<String> places;

  public RemoteError(ErrorCode code, String message, List<String> places) {
    super(code, message);
    this.places = places;
  }
}
