package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;

/** Finding and understanding code in a browser. The tests share one page. */
@ExtendWith({Chromium.Resolver.class, DemoServer.Resolver.class})
class BrowserCodeReadingIT {
  @AutoClose static CodeView view;
  static Page page;

  @BeforeAll
  static void logIn(Chromium browser, DemoServer demo) {
    view = new CodeView(browser, demo, "Rhea");
    page = view.page;
  }

  @Test
  void readOnlyGivesItsReasonAndARefusedObjectShowsNoCode() {
    view.search("root.match");
    page.click("objects", "match");
    page.awaitText("#draft-notice", "Read only. $root belongs to the system, so only a wizard");
    assertThat(page.find("#save").isEnabled()).isFalse();
    page.pressControl("f");
    page.await("#editor .ace_search");
    page.press(Keys.ESCAPE);

    String wizard = view.wizard.eval("this");
    view.search(wizard);
    page.click("objects", wizard);
    page.awaitText("#members", "belongs to wizard. It is not published, so you cannot read it.");
    soon().until(() -> view.text().isEmpty());
  }

  @Test
  void aSearchFindsBuiltInsAndLinesOfCode() {
    String gong = view.make("method strike\n  return \"Bwong\";\nendmethod");
    view.search("strsub");
    page.click("objects", "strsub()");
    page.awaitText("#outcome pre", "strsub(");

    view.search("bwong");
    page.click("objects", "Lines with \"bwong\"");
    page.click("outcome", gong + ".strike, line 2: ");
    soon().until(() -> view.lineAtCursor().contains("Bwong"));
  }

  @Test
  void anInheritedMethodCanBeReadAndOverridden() {
    String metal = view.make("protected method clang endmethod");
    String gong = view.make("");
    view.wizard.eval("chparents(%s, {%s})".formatted(gong, metal));
    view.command("@edit " + gong);
    page.awaitText("#members", "Add to " + gong);
    page.click("members", "Inherited");
    page.awaitText("#members", "match");
    page.click("members", "clang");
    view.awaitTab(metal + ".clang");
    page.click("members", "Inherited");

    page.click("desk-tools", "Override in " + gong);
    view.awaitTab(gong + ".clang");
    page.pressControl("s");
    page.awaitText("#outcome", "Saved");
    assertThat(view.wizard.eval("list_members(%s, \"method clang\")".formatted(gong)))
        .contains("protected method clang", "pass(@args)");
  }

  @Test
  void namesAreCompletedExplainedAndFollowed() {
    String gong = view.make("// Says how it sounds.\nmethod timbre return 1; endmethod");
    view.edit(gong, "strike");
    view.replaceText("method strike\n  \"😀\" + ");
    page.press("this.timb");
    page.awaitText(".ace_doc-tooltip", "Says how it sounds.");
    page.assertAccessible();
    page.press(Keys.ENTER);
    page.paste("() + $cont");
    page.pressControl(" ");
    page.awaitText(".ace_autocomplete", "$container");
    page.press(Keys.ENTER);
    page.paste(";\nendmethod");
    assertThat(view.text()).contains("this.timbre() + $container;");

    view.hoverOver("timbre");
    page.awaitText("#hover", "Says how it sounds.");
    view.putCursorOn("timbre");
    page.press(Keys.F1);
    page.awaitText("#outcome", "method timbre in " + gong);
    view.putCursorOn("timbre");
    page.press(Keys.F12);
    view.awaitTab(gong + ".timbre");
  }

  @Test
  void aCommentIsWrappedAfreshButItsUsageKeepsItsLine() {
    String words = "very ".repeat(15);
    String gong =
        view.make("// Usage: bong\n// It is " + words + "\n// loud.\nmethod bong endmethod");
    view.edit(gong, "strike");
    view.save("method strike this.bong(); endmethod");
    page.awaitText("#outcome", "Saved");
    view.putCursorOn("bong");
    page.press(Keys.F1);
    page.awaitText("#outcome", "Usage: bong\nIt is " + words + "loud.");
  }

  @Test
  void aTracebackLinksToItsLineAndAForgedOneOnlyReads() {
    String gong = view.make("// Fails.\nmethod crack\n  var n = 1;\n  return n / 0;\nendmethod");
    view.command("; " + gong + ".crack()");
    page.click("transcript", gong + ".crack, line 4");
    view.awaitTab(gong + ".crack");
    assertThat(view.lineAtCursor()).isEqualTo("  return n / 0;");

    view.programElsewhere(gong, "state humming\n  sleep(1);\nendstate");
    view.command("say state humming of " + gong + ", line 2");
    page.click("transcript", "state humming of " + gong + ", line 2");
    view.awaitText("state humming");

    String forged = view.wizard.eval("this") + ".secret, line 1";
    view.command("say " + forged);
    page.click("transcript", forged);
    page.awaitText("#outcome", "you cannot read it");
  }
}
