package permafrost.net.client;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Looks up a host's name. It may block. */
public interface Resolver {
  /** The name's addresses, of which there is at least one. */
  List<InetAddress> resolve(String name) throws UnknownHostException;
}
