package permafrost.peer;

/** Carries packets to other worlds. It may lose, repeat or delay them, and must never block. */
public interface Transport {
  void send(String peer, byte[] packet);
}
