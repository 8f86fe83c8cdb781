package permafrost.net.client;

import static permafrost.value.ErrorCode.E_PERM;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import permafrost.account.AddressRange;
import permafrost.value.CoolError;

/**
 * Gives only a name's addresses on the public internet. Whoever controls a name could otherwise
 * point it at this machine or its network.
 */
record PublicResolver(Resolver system) implements Resolver {
  /** Unicast IPv4, and the part of IPv6 that is given out. */
  private static final List<AddressRange> UNICAST =
      ranges("0.0.0.0/1", "128.0.0.0/2", "192.0.0.0/3", "2000::/3");

  /** The blocks within those that are private, reserved, or tunnels to other addresses. */
  private static final List<AddressRange> SPECIAL =
      ranges(
          "0.0.0.0/8",
          "10.0.0.0/8",
          "100.64.0.0/10",
          "127.0.0.0/8",
          "169.254.0.0/16",
          "172.16.0.0/12",
          "192.0.0.0/24",
          "192.0.2.0/24",
          "192.88.99.0/24",
          "192.168.0.0/16",
          "198.18.0.0/15",
          "198.51.100.0/24",
          "203.0.113.0/24",
          "2001::/23",
          "2001:db8::/32",
          "2002::/16",
          "3fff::/20");

  /** Raises E_PERM if the name has no public address. */
  @Override
  public List<InetAddress> resolve(String name) throws UnknownHostException {
    List<InetAddress> found =
        system.resolve(name).stream().filter(PublicResolver::isPublic).toList();
    if (found.isEmpty()) {
      throw new CoolError(
          E_PERM,
          name + " leads to a private address, which --http-allow and the URL must give in digits");
    }
    return found;
  }

  private static boolean isPublic(InetAddress address) {
    return UNICAST.stream().anyMatch(range -> range.contains(address))
        && SPECIAL.stream().noneMatch(range -> range.contains(address));
  }

  private static List<AddressRange> ranges(String... texts) {
    return Stream.of(texts).map(text -> Objects.requireNonNull(AddressRange.parse(text))).toList();
  }
}
