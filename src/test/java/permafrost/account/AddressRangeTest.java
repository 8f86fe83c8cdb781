package permafrost.account;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRangeTest {
  @ParameterizedTest
  @CsvSource({
    "203.0.113.9, 203.0.113.9, true",
    "203.0.113.9, 203.0.113.8, false",
    "203.0.113.77/26, 203.0.113.64, true",
    "203.0.113.77/26, 203.0.113.128, false",
    "203.0.113.0/24, ::ffff:203.0.113.9, true",
    "0.0.0.0/0, 2001:db8::1, false",
    "2001:DB8::/32, 2001:db8:7::1, true"
  })
  void contains(String range, String address, boolean expected) {
    assertThat(AddressRange.parse(range).contains(AddressRange.parse(address).first()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "localhost", "203.0.113", "203.0.113.9/33", "203.0.113.9/", "::1/-1"})
  void isNoRange(String text) {
    assertThat(AddressRange.parse(text)).isNull();
  }
}
