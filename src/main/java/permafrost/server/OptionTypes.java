package permafrost.server;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import permafrost.account.AddressRange;
import permafrost.world.Role;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The kinds of value that options take. Each refuses a wrong one by saying what it wanted. */
final class OptionTypes {
  private OptionTypes() {}

  static final class Port implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) whole(text, 0, 65_535);
    }
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) whole(text, 0, 1_000_000_000);
    }
  }

  static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) whole(text, 1, 1_000_000_000);
    }
  }

  static final class CountLong implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return whole(text, 0, Long.MAX_VALUE);
    }
  }

  static final class PositiveLong implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return whole(text, 1, Long.MAX_VALUE);
    }
  }

  static final class Seconds implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("[0-9]{1,9}(\\.[0-9]+)?")) {
        throw expected("a number of seconds", text);
      }
      return Double.valueOf(text);
    }
  }

  static final class PlayerRole implements ITypeConverter<Role> {
    @Override
    public Role convert(String text) {
      Role role = Role.named(text);
      if (role == null || role == Role.NONE) {
        throw expected("player, builder, programmer or wizard", text);
      }
      return role;
    }
  }

  static final class Address implements ITypeConverter<InetAddress> {
    @Override
    public InetAddress convert(String text) {
      InetAddress address =
          text.equalsIgnoreCase("localhost")
              ? InetAddress.getLoopbackAddress()
              : NetUtil.createInetAddressFromIpAddressString(text);
      if (address == null) {
        throw expected("localhost, or an address such as 0.0.0.0", text);
      }
      return address;
    }
  }

  static final class Range implements ITypeConverter<AddressRange> {
    @Override
    public AddressRange convert(String text) {
      AddressRange range = AddressRange.parse(text);
      if (range == null) {
        throw expected("an address such as 192.0.2.1 or 10.0.0.0/8", text);
      }
      return range;
    }
  }

  private static long whole(String text, long least, long most) {
    long number = text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
    if (number < least || number > most) {
      String range =
          most == Long.MAX_VALUE ? "of at least " + least : "from " + least + " to " + most;
      throw expected("a whole number " + range, text);
    }
    return number;
  }

  private static TypeConversionException expected(String wanted, String text) {
    return new TypeConversionException("expected " + wanted + ", got '" + text + "'");
  }
}
