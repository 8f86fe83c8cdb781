package permafrost.embed;

import static permafrost.value.ErrorCode.E_INTERNAL;

import java.util.concurrent.CompletionException;
import permafrost.value.CoolError;
import permafrost.value.ErrorCode;
import permafrost.value.Styles;

/** An exception of the host's, on its way through COOL code as an error that can be caught. */
final class HostError extends CoolError {
  private static final long serialVersionUID = 1;

  private final Throwable original;

  private HostError(ErrorCode code, String message, Throwable original) {
    super(code, Styles.strip(message));
    this.original = original;
  }

  /** The error that the host chose, or else E_INTERNAL. */
  static HostError of(String method, Throwable thrown) {
    if (thrown instanceof CompletionException && thrown.getCause() != null) {
      return of(method, thrown.getCause());
    }
    return thrown instanceof ScriptException chosen
        ? new HostError(chosen.code(), chosen.reason(), thrown)
        : new HostError(E_INTERNAL, "native method " + method + " failed: " + thrown, thrown);
  }

  Throwable original() {
    return original;
  }
}
