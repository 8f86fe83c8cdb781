package permafrost.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.value.ObjId;

/** What a link promises, whatever its wire and its peer do. */
class ProtocolTest {
  private static final String OBJECTS =
      """
      object #0
        public list notes = {};
        public list changes = {};
        public num turns = 0;
        method note(x)
          notes = listappend(notes, x);
          return x;
        endmethod
        method drop(x)
        endmethod
        method post_next
          turns += 1;
          post(servers()[2], "note", turns);
        endmethod
        method who
          return {caller, caller_authority(), player, authority(), controls(caller_authority(), #0)};
        endmethod
        method who_later
          sleep(1);
          return this.who();
        endmethod
        method fail
          notes = {"undone"};
          raise E_RANGE, "no such thing";
        endmethod
        method ask_back
          return remote_call(caller, "who");
        endmethod
        method huge
          return repeat("x", 600000);
        endmethod
        method burn
          while (1) endwhile
        endmethod
        method tick
          while (1)
            turns += 1;
            sleep(0);
          endwhile
        endmethod
        method connect_server(peer)
          changes = listappend(changes, {"up", peer});
        endmethod
        method disconnect_server(peer)
          changes = listappend(changes, {"down", peer});
        endmethod
      endobject
      object #1
        with role = "programmer";
        with author = #1;
        public list failures = {};
        method send(name, x)
          post(#0@west, name, x);
        endmethod
        method fill
          at (0)
            while (1)
              post(#0@west, "drop", repeat("x", 400000));
              sleep(0.1);
            endwhile
          endat
        endmethod
        method post_failed(name, arguments, code, message)
          failures = listappend(failures, {caller, name, arguments, code, message});
        endmethod
      endobject
      object #2
        with role = "programmer";
        with author = #2;
        method send(x)
          post(#0@west, "note", x);
        endmethod
        method call
          return #0@west.note("called");
        endmethod
      endobject
      """;

  private final Simulation simulation = new Simulation(OBJECTS);
  private final Simulation.Side east = simulation.east;
  private final Simulation.Side west = simulation.west;

  @Test
  void everyKindOfValueCrossesAndComesBackTheSame() {
    String values =
        """
        {-9223372036854775807, 0.1, 1e300, 2.0, "q\\"\\n\\té😀", style("x", "bold red") + "y", E_DIV,
         [{1} => [#0 => #0@west]], #-1, #7@north, repeat("long", 999)}""";
    assertThat(east.eval("#0@west.note(%s)".formatted(values))).isEqualTo(east.eval(values));
    assertThat(west.eval("#0.notes[1][8..10]"))
        .isEqualTo("{[{1} => [#0@east => #0]], #-1, #7@north}");
  }

  @Test
  void theWorldsKnowEachOtherByName() {
    assertThat(east.eval("{servers(), servername(#0), serverof(#0), serverof(#3@west), #3@east}"))
        .isEqualTo("{{#0, #0@west}, \"east\", 0, 1, #3}");
    assertThat(east.eval("serverof(#3@north)")).startsWith("E_SERVERNF");
    assertThat(east.eval("post(#0, \"note\", 1); {remote_call(#0, \"note\", 2), #0@east.notes}"))
        .isEqualTo("{2, {1, 2}}");
  }

  @Test
  void theCallerArrivesAsARemoteIdWithNoRights() {
    assertThat(east.eval("#0@west.who()")).isEqualTo("{#0, #0, #0, #0, 0}");
    assertThat(east.eval("#0@west.who_later()")).isEqualTo("{#0@west, #0, #0, #0, 0}");
    // West acts for east there, and may not say so: that would name one of east's own.
    assertThat(east.eval("#0@west.ask_back()")).isEqualTo("{#0@west, #-1, #0@west, #-1, 0}");
  }

  @Test
  void aFailedCallIsUndoneAndRaisesItsError() {
    assertThat(east.eval("#0@west.fail()")).isEqualTo("E_RANGE: no such thing");
    assertThat(east.eval("#0@west.burn()")).startsWith("E_TICKS");
    assertThat(east.eval("#99@west.note(1)")).startsWith("E_OBJNF");
    assertThat(east.eval("#0@west.huge()")).startsWith("E_QUOTA: the call has run, but");
    assertThat(east.eval("#0@west.notes")).isEqualTo("{}");
  }

  @Test
  void whatIsUndoneOrRefusedIsNotSent() {
    east.eval("post(#0@west, \"note\", 1); 1 / 0;");
    assertThat(east.eval("post(#0@west, \"note\", #0.huge())")).startsWith("E_QUOTA");
    assertThat(east.eval("isolated(#2, \"call\")")).isEqualTo("E_PERM");
    // This wait is refused only after the built-in has returned, and the error is then caught.
    assertThat(east.eval("ignore E_PERM; return #2.call();")).isEqualTo("E_PERM");
    east.eval("isolated(#2, \"send\", \"isolated\")");
    assertThat(east.eval("#0@west.notes")).isEqualTo("{\"isolated\"}");
  }

  @Test
  void aFailedPostGoesBackToItsSenderAndHoldsUpNoOther() {
    east.eval("#1.send(\"fail\", #1); post(#0@west, \"fail\"); #1.send(\"note\", 2);");
    simulation.awaitQuiet();
    assertThat(east.eval("#1.failures"))
        .isEqualTo("{{#0@west, \"fail\", {#1}, E_RANGE, \"no such thing\"}}");
    assertThat(east.log)
        .containsSequence(
            "E_RANGE: the post of \"fail\" to #0@west failed: no such thing",
            "  in [west] #0.fail, line 3");
    assertThat(west.eval("#0.notes")).isEqualTo("{2}");
  }

  @Test
  void aCallToASilentPeerTimesOutAndMayStillRunOnce() {
    west.isRunning = false;
    assertThat(east.eval("#0@west.note(1)")).startsWith("E_TIMEOUT");
    assertThat(east.eval("#0@west.note(2)")).startsWith("E_SERVERDN");
    west.isRunning = true;
    simulation.awaitState(LinkStatus.State.UP);
    assertThat(east.eval("#0@west.notes")).isEqualTo("{1}");
    assertThat(east.eval("#0.changes"))
        .isEqualTo("{{\"up\", #0@west}, {\"down\", #0@west}, {\"up\", #0@west}}");
  }

  @Test
  void aKilledTaskAnswersItsCaller() {
    east.start("ignore E_TERM; #0.note(#0@west.who_later());");
    simulation.runUntil(() -> west.machine.scheduler().waiting().size() == 1);
    west.eval("destroy(link_info(\"east\")[\"team\"])");
    simulation.runUntil(() -> east.eval("#0.notes").equals("{E_TERM}"));
    assertThat(east.eval("#0@west.note(1)")).isEqualTo("1");
  }

  @Test
  void whoeverFillsTheOutboxIsRefusedAndOthersAreNot() {
    west.isRunning = false;
    east.eval("#1.fill()");
    simulation.runUntil(() -> east.machine.scheduler().waiting().size() == 0);
    assertThat(east.log).contains("E_QUOTA: #1 has too many messages waiting for west");
    assertThat(east.link().backlogBytes()).isBetween(Outbox.CAPACITY / 3, Outbox.CAPACITY / 2);
    assertThat(east.eval("#2.send(\"small\")")).isEqualTo("0");

    west.isRunning = true;
    simulation.awaitQuiet();
    assertThat(west.eval("#0.notes[$]")).isEqualTo("\"small\"");
  }

  @Test
  void aLinkHasTheQuotasOfItsTeam() {
    west.eval("set_quota(link_info(\"east\")[\"team\"], \"tasks\", 0)");
    assertThat(east.eval("#0@west.who_later()")).startsWith("E_QUOTA");
    west.eval("set_quota(link_info(\"east\")[\"team\"], \"bytes\", 1000)");
    assertThat(east.eval("#0@west.note(repeat(\"x\", 9000))")).startsWith("E_QUOTA");
  }

  @Test
  void costlyMessagesLeaveLocalTasksTheirShare() {
    simulation.slicesPerStep = 100;
    west.start("#0.tick()");
    east.eval("for i in [1..3] post(#0@west, \"burn\"); endfor");
    simulation.runUntil(() -> west.link().received() == 1);
    long before = Long.parseLong(west.eval("#0.turns"));
    simulation.runUntil(() -> west.link().received() == 2);
    assertThat(Long.parseLong(west.eval("#0.turns")) - before).isGreaterThan(1_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void postsArriveOnceAndInOrderThroughLossReplaysAndKills(long seed) {
    simulation.random.setSeed(seed);
    simulation.faultRate = 0.3;
    simulation.slicesPerStep = 4;
    int count = 100;
    for (int i = 1; i <= count; i++) {
      for (Simulation.Side side : List.of(east, west)) {
        side.machine.scheduler().callHook(side.world.system(), "post_next");
        if (simulation.random.nextInt(20) == 0) {
          side.restart();
        }
      }
      IntStream.range(0, simulation.random.nextInt(60)).forEach(step -> simulation.step());
    }
    simulation.awaitQuiet();
    String all =
        IntStream.rangeClosed(1, count)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(", ", "{", "}"));
    assertThat(List.of(east.eval("#0.notes"), west.eval("#0.notes"))).containsOnly(all);
    assertThat(east.log).isEmpty();
  }

  @Test
  void badPacketsAreRefusedAndTheLinkGoesOn() {
    String good = new String(west.history.get(west.history.size() - 1), UTF_8);
    List<String> bad =
        List.of(
            "",
            "hello",
            "é😀",
            good,
            "2" + good.substring(1),
            good + " 1",
            good + "\nno-run",
            good.replace("NONE", "OTHER"),
            good + "\n1 " + "x".repeat(Peers.MAX_PACKET_BYTES));
    simulation.runUntil(() -> west.wire.isEmpty());
    bad.forEach(packet -> west.receive(packet.getBytes(UTF_8)));
    assertThat(east.eval("#0@west.note(1)")).isEqualTo("1");
    assertThat(west.link().refused()).isEqualTo(bad.size());
  }

  @Test
  void aPeerThatClaimsForksWithoutEndIsSeldomNews() throws Malformed {
    Packet last = PacketFormat.read(west.history.get(west.history.size() - 1));
    east.isRunning = false;
    Packet.Greeting greeting = last.greeting();
    for (int i = 1; i <= 200; i++) {
      Mark stamp = new Mark(greeting.stamp().run(), greeting.stamp().number() + i);
      var next = new Packet.Greeting(stamp, greeting.heard(), greeting.to(), false);
      var claim = new Packet.Consent(true, Fork.WE_WENT_BACK, i % 2 == 0 ? i : 0, 0);
      west.receive(PacketFormat.write(new Packet(next, last.progress(), claim, 1, List.of())));
    }
    simulation.step();
    assertThat(west.log).hasSize(3);
  }

  @Test
  void aPausedWorldKeepsItsLinkUpAndRunsNothing() {
    west.machine.scheduler().setPaused(true);
    assertThat(east.eval("#0@west.note(1)")).startsWith("E_TIMEOUT");
    assertThat(west.eval("{#0.notes, #0.changes}")).isEqualTo("{{}, {{\"up\", #0@east}}}");
    west.machine.scheduler().setPaused(false);
    assertThat(east.eval("#0@west.notes")).isEqualTo("{1}");
  }

  @Test
  void aFloodIsDroppedBeyondABound() {
    byte[] packet = new byte[100_000];
    IntStream.range(0, 1_000).forEach(i -> west.receive(packet));
    assertThat(west.link().refused()).isGreaterThan(950);
    assertThat(east.eval("#0@west.note(1)")).isEqualTo("1");
  }

  @Test
  void badMessagesAreRefusedAndThoseAfterThemRun() {
    String post = "[\"post\",0,\"note\",0,0,0,%s]";
    List<String> bad =
        List.of(
            "",
            "[\"unknown\"]",
            "[\"post\",0,\"who\",{\"obj\":0,\"world\":\"west\"},0,0]",
            "[\"post\",0,\"note\",0,0,0,[",
            "[\"post\",0,\"note\",-1,0,0,1]",
            post.formatted("null"),
            post.formatted("1e999"),
            post.formatted("99999999999999999999"),
            post.formatted("{\"map\":[1]}"),
            post.formatted("{\"same\":1}"),
            post.formatted("{\"err\":\"E_NEW\"}"),
            post.formatted("{\"obj\":1,\"world\":\"a b\"}"),
            post.formatted("[".repeat(100) + "]".repeat(100)),
            post.formatted("[".repeat(100_000)));
    bad.forEach(this::forge);
    forge(post.formatted("\"a\\u001b[2J\\u0007\\rb\""));
    simulation.awaitQuiet();
    assertThat(west.link().refused()).isEqualTo(bad.size());
    assertThat(west.eval("#0.notes")).isEqualTo("{\"a[2Jb\"}");
  }

  /** Puts any text in east's outbox, as a server that had been tampered with could. */
  private void forge(String text) {
    new LinkTables(east.world).outboxOf("west").add(1, ObjId.NOTHING, text);
    east.world.transaction().commit();
    east.restart();
  }
}
