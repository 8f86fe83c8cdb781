package permafrost.net.telnet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import permafrost.net.Input;
import permafrost.net.TypedText;

class PacketCutTest {
  private static final int LIMIT = 24;

  @Property(tries = 400, seed = "854")
  void anyStreamGivesTheSameLinesAndRepliesHoweverItIsCut(
      @ForAll("streams") String stream,
      @ForAll @Size(min = 1, max = 8) List<@IntRange(min = 1, max = 40) Integer> packetSizes) {
    byte[] bytes = Wire.bytes(stream);
    Wire whole = new Wire(LIMIT);
    whole.receive(bytes);

    Wire cut = new Wire(LIMIT);
    for (int start = 0, packet = 0; start < bytes.length; packet++) {
      int end = Math.min(bytes.length, start + packetSizes.get(packet % packetSizes.size()));
      cut.receive(Arrays.copyOfRange(bytes, start, end));
      start = end;
    }

    assertThat(cut.received()).isEqualTo(whole.received());
    assertThat(cut.sent()).isEqualTo(whole.sent());
    for (Object message : cut.received()) {
      if (message instanceof Input.Line line) {
        assertThat(line.text()).hasSizeLessThanOrEqualTo(LIMIT);
        assertThat(TypedText.clean(line.text())).doesNotContainPattern("[\\p{Cc}&&[^\\t]]");
      }
    }
  }

  @Provide
  Arbitrary<String> streams() {
    Arbitrary<String> anyByte = Arbitraries.integers().between(0, 255).map("<%02x>"::formatted);
    Arbitrary<String> likely =
        Arbitraries.of(
            ("<0d>|<0a>|<00>|<ff>|<ff ff>|<ff fa c9>|<ff fa 1f>|<ff fa 18 00>|<ff f0>|<ff f7>|"
                    + "<ff fd>|<ff fb>|<56>|<1b>[|<7f>|look|é€|a long run of plain text")
                .split("\\|", -1));
    return Arbitraries.oneOf(anyByte, likely, likely)
        .list()
        .ofMaxSize(80)
        .map(pieces -> String.join("", pieces));
  }
}
