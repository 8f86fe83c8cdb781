package permafrost.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PastTimeTest {
  private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-03-01T20:00+01:00");

  @ParameterizedTest
  @CsvSource({
    "2027-03-01T18:30:00.123Z,  2027-03-01T18:30:00.123Z",
    "2027-03-01T18:30:00+02:00, 2027-03-01T16:30:00Z",
    "2027-03-01 18:30,          2027-03-01T17:30:00Z",
    "2027-03-01t18:30z,         2027-03-01T18:30:00Z",
    "90s ago,                   2027-03-01T18:58:30Z",
    "10 minutes ago,            2027-03-01T18:50:00Z",
    "1 Hour Ago,                2027-03-01T18:00:00Z",
    "2d ago,                    2027-02-27T19:00:00Z"
  })
  void readsTimesAsPeopleTypeThem(String typed, Instant meant) {
    assertThat(PastTime.parse(typed, NOW)).isEqualTo(meant);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "10", "2027-03-01", "2027-02-30 10:00", "2027-03-01 20:01"})
  void refusesWhatIsNoPastMoment(String typed) {
    assertThatThrownBy(() -> PastTime.parse(typed, NOW)).isInstanceOf(DateTimeException.class);
  }
}
