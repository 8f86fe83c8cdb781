package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** Changing code in a browser. The tests share one page, and each has objects of its own. */
@ExtendWith({Chromium.Resolver.class, DemoServer.Resolver.class})
class BrowserEditorIT {
  private static final String SOUND = "method sound\n  return \"Ding\";\nendmethod\n";

  @AutoClose static CodeView view;
  static Page page;
  static TelnetClient wizard;

  @BeforeAll
  static void logIn(Chromium browser, DemoServer demo) {
    view = new CodeView(browser, demo, "Edith");
    page = view.page;
    wizard = view.wizard;
  }

  @Test
  void aMistakeIsMarkedAtItsLineAndItsMendIsSaved() {
    String bell = view.make(SOUND);
    view.edit(bell, "sound");
    page.awaitText("#editor .ace_string", "\"Ding\"");

    view.replaceText("method sound\n  var tone = \"Dong\";\n  return tnoe;\nendmethod");
    soon().until(() -> "  return tnoe;".equals(view.markedLine()));
    page.pressControl("s");
    page.awaitText("#outcome", "Line 3: no variable named 'tnoe' (did you mean 'tone'?)");
    page.click("#outcome .place");
    assertThat(view.lineAtCursor()).isEqualTo("  return tnoe;");
    assertThat(wizard.eval(bell + ".sound")).isEqualTo("\"Ding\"");

    view.replaceText("method sound\n  return \"Dong\";\nendmethod\n// ");
    page.click("#save");
    page.awaitText("#outcome", "Saved to " + bell);
    assertThat(wizard.eval(bell + ".sound")).isEqualTo("\"Dong\"");
    soon().until(() -> view.markedLine() == null);

    page.press("x");
    assertThat(view.text()).endsWith("// x");
    assertThat(page.typed()).isEmpty();
  }

  @Test
  void aConflictShowsWhoChangedWhatAndHistoryTakesASaveBack() {
    String bell = view.make(SOUND);
    view.edit(bell, "sound");
    view.replaceText("method sound return \"Mine\"; endmethod");
    view.programElsewhere(bell, SOUND.replace("Ding", "DING"));

    page.pressControl("s");
    page.awaitText("#outcome", "wizard has changed the method sound.");
    assertThat(page.textOf("#outcome del")).contains("\"Ding\"");
    assertThat(page.textOf("#outcome ins")).contains("\"DING\"");
    assertThat(wizard.eval(bell + ".sound")).isEqualTo("\"DING\"");
    page.click("outcome", "Replace it with mine");
    page.awaitText("#outcome", "Saved");
    assertThat(wizard.eval(bell + ".sound")).isEqualTo("\"Mine\"");

    page.click("#history");
    page.awaitText("#outcome summary", "Edith changed the method sound");
    page.awaitText("#outcome ins", "Mine");
    page.assertAccessible();
    page.click("#outcome details[open] button");
    view.awaitText("DING");
    assertThat(wizard.eval(bell + ".sound")).isEqualTo("\"DING\"");
  }

  @Test
  void aMemberThatIsRenamedOrEmptiedInItsTextIsRemoved() {
    String bell = view.make(SOUND);
    view.edit(bell, "sound");

    view.save("method chime return 1; endmethod\n// Was sound.");
    page.awaitText("#outcome", "Removed the method sound.");
    view.awaitTab(".chime");
    assertThat(wizard.eval("list_method(%s, \"chime\", 0)".formatted(bell))).contains("Was sound");

    view.save("");
    page.awaitText("#outcome", "Removed the method chime.");
    assertThat(wizard.eval("methods(%s)".formatted(bell))).isEqualTo("{}");
  }

  @Test
  void aVerbThatWasAddedCanBeOpenedAndGivenAnotherWord() {
    String flag = view.make("");
    view.command("@edit " + flag);
    page.click("members", "Add to " + flag);
    view.awaitTab("New in " + flag);
    page.pressControl("s");
    page.click("members", "wave");
    view.awaitTab(flag + " verb wave");

    view.save("verb \"flap\" = wave_cmd;");
    page.awaitText("#outcome", "Removed the verb wave.");
    assertThat(wizard.eval("verbs(%s)".formatted(flag)))
        .contains("flap")
        .doesNotContain("\"wave\"");
  }

  @Test
  void aMemberTakesOverTheTabThatIsNamedForIt() {
    String flag = view.make("");
    view.command("@edit " + flag);
    page.click("members", "Add to " + flag);
    view.awaitTab("New in " + flag);
    page.pressControl("s");
    view.awaitTab(flag + ".wave_cmd +1");

    page.click("members", "wave_cmd");
    page.await("#rename:not([hidden])");
    assertThat(page.textOf("#open-drafts")).containsOnlyOnce(flag + ".wave_cmd");
  }

  @Test
  void theMembersFollowTheTabAndAReloadComesBackToIt() {
    String bell = view.make(SOUND);
    view.edit(bell, "sound");
    view.edit(view.make("method strike endmethod"), "strike");
    page.click("open-drafts", bell + ".sound");
    page.awaitText("#members", "Add to " + bell);

    page.reload();
    view.awaitTab(bell + ".sound");
    page.awaitText("#members", "Add to " + bell);
    assertThat(page.find("#editor").isDisplayed()).isTrue();
  }

  @Test
  void renameAndDeleteTakeTheVerbAlongAndNameTheCallers() {
    String bell = view.make(SOUND + "verb \"ding\" = sound; method ring this.sound(); endmethod");
    view.edit(bell, "sound");

    page.click("#rename");
    page.await("#outcome input:focus");
    page.enter("two words");
    page.awaitText("#outcome .bad", "A name has only letters");
    page.pressControl("a");
    page.enter("peal");
    page.awaitText("#outcome", bell + ".ring, line 1");
    view.awaitTab(".peal");
    assertThat(wizard.eval("verbs(%s)".formatted(bell))).isEqualTo("{{\"ding\", \"\", \"peal\"}}");

    page.click("#delete");
    page.click("outcome", "Delete it");
    page.awaitText("#outcome", "Removed the verb ding.");
    assertThat(wizard.eval("{methods(%1$s), verbs(%1$s)}".formatted(bell)))
        .isEqualTo("{{\"ring\"}, {}}");
  }

  @Test
  void savingAgainLeavesACounterAsPlayHasMadeIt() {
    String bell = view.make("");
    view.edit(bell, "ring");
    String text = "num rings = 0;\nmethod ring rings += %d; return rings; endmethod";

    view.save(text.formatted(1));
    page.awaitText("#members", "rings");
    assertThat(wizard.eval(bell + ".ring()")).isEqualTo("1");
    view.save(text.formatted(10));

    soon().until(() -> wizard.eval("list_method(%s, \"ring\", 0)".formatted(bell)).contains("10"));
    assertThat(wizard.eval(bell + ".ring()")).isEqualTo("11");
  }

  @Test
  void aVariableIsFollowedAsPlayChangesItAndCanStillBeSaved() {
    String lamp = view.make("num fuel = 9; method burn fuel -= 1; return fuel; endmethod");
    view.command("@edit " + lamp);
    page.click("members", "fuel");
    view.awaitText("9");
    wizard.eval(lamp + ".burn()");
    view.awaitText("8");

    view.replaceText("num fuel = 50; // In hours.");
    wizard.eval(lamp + ".burn()");
    page.pressControl("s");
    page.awaitText("#outcome ins", "num fuel = 7;");
    wizard.eval(lamp + ".burn()");
    page.click("outcome", "Replace it with mine");
    page.awaitText("#outcome", "Saved");
    assertThat(wizard.eval("list_members(%s, \"variable fuel\")".formatted(lamp)))
        .contains("In hours.", "fuel = 50;");
  }

  @Test
  void theViewFollowsRevertRmAndDestroy() {
    String bell = view.make(SOUND + "method ring endmethod");
    view.programElsewhere(bell, SOUND.replace("Ding", "Dong"));
    view.edit(bell, "sound");

    view.command("@revert " + bell + ".sound");
    view.awaitText("Ding");
    view.command("@rm " + bell + ".sound");
    page.awaitText("#outcome", bell + ".sound has been removed.");
    soon().until(() -> !page.textOf("#members").contains("sound"));
    assertThat(view.text()).isEmpty();

    view.edit(bell, "ring");
    view.command("@destroy " + bell);
    page.awaitText("#members", "There is no object " + bell);
    soon().until(() -> view.text().isEmpty());
  }

  @Test
  void aTeamsObjectIsHersToChangeUntilSheLeaves() {
    String wolf = view.make(SOUND);
    wizard.eval(
        """
        var team = create_team("taiga"); setvar(#0, "taiga", team); \
        add_member(team, player_named("Edith")); \
        set_owner(%1$s, team); add_team_name(%1$s, "wolf");"""
            .formatted(wolf));
    view.search("taiga");
    page.click("objects", "$taiga.wolf");
    page.awaitText("#members", "Owned by the team taiga.");
    page.click("members", "sound");
    view.awaitTab("$taiga.wolf.sound");
    view.replaceText("method sound return \"Howl\"; endmethod");

    view.command("@team leave taiga");
    page.awaitText("#draft-notice", "belongs to the team taiga, and you are not on it.");
    assertThat(page.find("#save").isEnabled()).isFalse();
    assertThat(view.text()).contains("Howl");
  }

  @Test
  void aDraftOutlastsOtherMembersAndAReloadButNotHerSession() {
    String bell = view.make(SOUND);
    view.edit(bell, "chime");
    view.replaceText("method chime return \"Secret\"; endmethod");
    page.click("members", "sound");
    view.awaitText("Ding");

    page.reload();
    page.click("#view-code");
    page.click("open-drafts", bell + ".chime");
    view.awaitText("Secret");
    assertThat(page.stored()).contains("Secret");

    view.command("quit");
    page.await("body[data-screen=login]");
    assertThat(page.stored()).doesNotContain("Secret");
    page.submit("log-in", "Edith", ServerProcess.PASSWORD);
    page.awaitLogin();
    view.search("nothing");
    assertThat(page.textOf("#open-drafts")).isEmpty();
  }

  @Test
  void aPhoneShowsOnePaneAtATimeAndTheKeyboardReachesAll() {
    String bell = view.make(SOUND);
    view.search(bell);
    page.resize(390, 844);
    try {
      page.press(Keys.ENTER);
      page.await("#objects :focus");
      page.press(Keys.ENTER);
      page.awaitText("#members", "Add to " + bell);
      page.assertAccessible();
      page.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
      view.awaitTab(bell + ".sound");
      assertThat(page.find("#editor").getRect().width).isGreaterThan(380);
      assertThat(page.run("return document.documentElement.scrollWidth")).isEqualTo(390L);

      page.press(Keys.ESCAPE, Keys.TAB);
      page.await("#outcome:focus");
      page.click("#browse");
      assertThat(page.find("#members").isDisplayed()).isTrue();
    } finally {
      page.resize(1280, 800);
    }
  }
}
