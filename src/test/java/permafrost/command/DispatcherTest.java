package permafrost.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import permafrost.source.Workshop;

class DispatcherTest {
  private final Workshop shop = Workshop.withPlayers();

  @BeforeEach
  void build() {
    shop.load(
        """
        object $log
          public list all;
          method note(x) all = {@all, x}; endmethod
        endobject
        object $asked
          with published = 1;
          str label;
          verb "poke" = poke_cmd;
          method poke_cmd
            $log.note(label);
            return label != dobj;
          endmethod
        endobject
        object $room
          parents $asked;
          label = "room";
          method nearby return {$way, 7, #99999}; endmethod
          method unknown_command $log.note(args); endmethod
        endobject
        object $way parents $asked; label = "way"; endobject
        object $me parents $asked; label = "me"; with location = $room; with owner = $me; with role = "player"; endobject
        object $held parents $asked; label = "held"; with location = $me; with owner = $bob; endobject
        object $near parents $asked; label = "near"; with location = $room; endobject
        """);
  }

  private String type(String line) {
    shop.machine.dispatcher().input(shop.world.named("me"), line);
    return shop.wizard("$log.all");
  }

  @Test
  void theWalkGoesFromThePlayerOutwards() {
    assertThat(type("poke nothing"))
        .isEqualTo("{\"me\", \"held\", \"room\", \"near\", \"way\", {\"poke\", \"nothing\"}}");
  }

  @Test
  void theWalkStopsAtTheVerbThatHandlesIt() {
    assertThat(type("poke room")).isEqualTo("{\"me\", \"held\", \"room\"}");
  }

  @Test
  void aFailingCandidateIsUndoneAndTheWalkGoesOn() {
    shop.program(
        "bob", "$held", "method poke_cmd $log.note(\"broken\"); while (1) endwhile endmethod");
    assertThat(type("poke near")).isEqualTo("{\"me\", \"room\", \"near\"}");
    assertThat(shop.shown).noneMatch(line -> line.contains("took too long"));
    type("poke nothing");
    assertThat(shop.shown).anyMatch(line -> line.contains("took too long"));
  }

  @Test
  void aVerbThatSleepsHasHandledTheCommand() {
    shop.program("bob", "$held", "method poke_cmd sleep(1); return 1; endmethod");
    assertThat(type("poke near")).isEqualTo("{\"me\"}");
  }

  @Test
  void aProtectedVerbIsSkippedForThoseWhoDoNotControlItsObject() {
    shop.program("bob", "$held", "protected method poke_cmd $log.note(\"secret\"); endmethod");
    assertThat(type("poke room")).isEqualTo("{\"me\", \"room\"}");
  }

  @Test
  void callVerbDoesNotOpenAProtectedVerbWithItsAuthorsRights() {
    shop.program("bob", "$held", "verb \"open\" = open; protected method open return 7; endmethod");
    assertThat(shop.as("ann", "$held.call_verb(\"open\")")).isEqualTo("raised E_PERM");
    assertThat(shop.as("bob", "$held.call_verb(\"open\")")).isEqualTo("7");
  }

  @Test
  void theAuthorOfABindingIsTheAuthority() {
    shop.program("wiz", "$asked", "method who_cmd $log.note(authority() == $bob); endmethod");
    shop.program("bob", "$held", "verb \"who\" = who_cmd;");
    assertThat(type("who")).isEqualTo("{1}");
  }
}
