package permafrost.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThrottlesTest {
  private static final InetAddress HERE = AddressRange.parse("192.0.2.1").first();
  private static final InetAddress ELSEWHERE = AddressRange.parse("192.0.2.2").first();

  private Instant now = Instant.EPOCH;
  private final Throttles throttles = new Throttles(2, () -> now.toEpochMilli());

  @Test
  void guessesSlowDownToABoundAndOnlyAtTheirOwnAddress() {
    List<Long> delays = new ArrayList<>();
    for (int guess = 0; guess < 10; guess++) {
      delays.add(throttles.delayFor(HERE).toMillis());
      throttles.guessedWrong(HERE);
    }
    assertThat(delays).containsExactly(0L, 0L, 0L, 250L, 500L, 1000L, 2000L, 4000L, 4000L, 4000L);
    assertThat(throttles.delayFor(ELSEWHERE)).isZero();

    now = now.plus(Duration.ofMinutes(5));
    assertThat(throttles.delayFor(HERE)).isZero();
  }

  @Test
  void anAddressHasItsShareOfNewPlayersEachHour() {
    assertThat(throttles.tryNewPlayer(HERE)).isTrue();
    assertThat(throttles.tryNewPlayer(HERE)).isTrue();
    assertThat(throttles.tryNewPlayer(HERE)).isFalse();
    assertThat(throttles.tryNewPlayer(ELSEWHERE)).isTrue();

    now = now.plus(Duration.ofHours(1));
    assertThat(throttles.tryNewPlayer(HERE)).isTrue();
  }
}
