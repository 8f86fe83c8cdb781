package permafrost.net;

import java.net.InetAddress;
import java.util.List;
import permafrost.account.AddressRange;

/** The addresses whose word the admin takes for where a connection comes from. */
public record TrustedProxies(List<AddressRange> ranges) {
  public static final TrustedProxies NONE = new TrustedProxies(List.of());

  public boolean contains(InetAddress address) {
    return ranges.stream().anyMatch(range -> range.contains(address));
  }
}
