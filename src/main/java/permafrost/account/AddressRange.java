package permafrost.account;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** An address, or a block of them such as {@code 203.0.113.0/24}. Names are never looked up. */
public record AddressRange(InetAddress first, int prefixBits) {
  /** One subscriber gets a whole /64 of IPv6, so limits treat that as one address. */
  private static final int SITE_BITS = 64;

  /** The range that {@code text} spells, or null if it is not one. */
  public static @Nullable AddressRange parse(String text) {
    String[] parts = text.strip().split("/", 2);
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    if (address == null || (parts.length == 2 && !parts[1].matches("[0-9]{1,3}"))) {
      return null;
    }
    int prefixBits = parts.length == 2 ? Integer.parseInt(parts[1]) : bitsOf(address);
    return prefixBits <= bitsOf(address) ? around(address, prefixBits) : null;
  }

  /** The addresses that share their limits with this one. */
  public static AddressRange siteOf(InetAddress address) {
    return around(address, Math.min(bitsOf(address), SITE_BITS));
  }

  public boolean contains(InetAddress address) {
    return bitsOf(address) == bitsOf(first) && around(address, prefixBits).equals(this);
  }

  @Override
  public String toString() {
    return NetUtil.toAddressString(first) + (prefixBits == bitsOf(first) ? "" : "/" + prefixBits);
  }

  private static AddressRange around(InetAddress address, int prefixBits) {
    byte[] bytes = address.getAddress();
    for (int bit = prefixBits; bit < bytes.length * Byte.SIZE; bit++) {
      bytes[bit / Byte.SIZE] &= (byte) ~(0x80 >> (bit % Byte.SIZE));
    }
    try {
      return new AddressRange(InetAddress.getByAddress(bytes), prefixBits);
    } catch (UnknownHostException e) {
      throw new AssertionError("the bytes came from an address", e);
    }
  }

  private static int bitsOf(InetAddress address) {
    return address.getAddress().length * Byte.SIZE;
  }
}
