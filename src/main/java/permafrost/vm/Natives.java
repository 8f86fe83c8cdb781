package permafrost.vm;

/** The Java bodies of {@code native} methods: a service that a host provides. */
public interface Natives {
  /** Runs the body of the frame's routine. It may {@linkplain Frame#suspend suspend} the frame. */
  Object call(Frame frame, Object[] arguments);
}
