package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.net.web.Site.Address;

class SiteTest {
  private final Site site = new Site(List.of("MUD.example.org", "https://play.example.org:8443/"));

  @ParameterizedTest
  @CsvSource({
    "localhost:7778, true",
    "127.0.0.1:7778, true",
    "[::1]:7778, true",
    "192.0.2.7, true",
    "mud.EXAMPLE.org:7778, true",
    "play.example.org, true",
    "other.example:7778, false",
    "localhost.other.example, false",
    "127.0.0.1.other.example, false",
    "x.mud.example.org, false"
  })
  void goesOnlyByNamesThatNobodyElseCanRebind(String host, boolean expected) {
    assertThat(site.goesBy(Address.ofHost(host))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "http://localhost:7778, localhost:7778, true",
    "https://192.0.2.7:8443, 192.0.2.7:8443, true",
    "https://192.0.2.7:8443, 192.0.2.7, true",
    "https://localhost:8443, 127.0.0.1:7778, true",
    "https://mud.example.org, 127.0.0.1:7778, true",
    "http://localhost:3000, localhost:7778, false",
    "http://other.example:7778, localhost:7778, false",
    "https://other.example, mud.example.org, false",
    "https://192.0.2.9, 127.0.0.1:7778, false"
  })
  void knowsItsOwnPages(String origin, String host, boolean expected) {
    assertThat(site.served(Address.ofOrigin(origin), Address.ofHost(host))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "", "file://", "//localhost", "http://a b", "http://[::1"})
  void anOriginThatNamesNoSiteIsNoAddress(String origin) {
    assertThat(Address.ofOrigin(origin)).isNull();
  }

  @Test
  void aBadNameIsRefusedWithAnExample() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Site(List.of("*.example.org")))
        .withMessage("'*.example.org' is not a name such as mud.example.org");
  }
}
