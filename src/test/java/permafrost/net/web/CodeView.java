package permafrost.net.web;

import static permafrost.net.web.WebClient.soon;

import java.util.List;
import org.openqa.selenium.Keys;
import permafrost.testing.TelnetClient;

/** A programmer in the Code view, and a wizard who acts on her world from elsewhere. */
final class CodeView implements AutoCloseable {
  final Page page;
  final TelnetClient wizard;
  final String name;

  CodeView(Chromium browser, DemoServer demo, String name) {
    this.page = browser.open(demo.server()).logIn("create " + name);
    this.wizard = demo.wizard();
    this.name = name;
  }

  /** Makes a thing of hers with some members, and returns its id. */
  String make(String members) {
    return wizard.eval(
        """
        var made = create({$thing}); \
        set_owner(made, player_named("%s")); \
        program_object(made, %s); \
        return made;"""
            .formatted(name, literal(members)));
  }

  void programElsewhere(String object, String members) {
    wizard.eval("program_object(%s, %s)".formatted(object, literal(members)));
  }

  void command(String line) {
    page.click("#command");
    page.enter(line);
  }

  void edit(String object, String member) {
    command("@edit " + object + "." + member);
    awaitTab("." + member);
    page.await("#editor :focus");
  }

  void search(String text) {
    page.click("#view-code");
    page.await("#objects > *");
    page.click("#object-search");
    page.pressControl("a");
    page.paste(text);
    page.awaitText("#objects", "Lines with \"" + text + "\"");
  }

  void awaitTab(String title) {
    page.awaitText("#open-drafts [aria-current=true]", title);
  }

  void replaceText(String text) {
    page.pressControl("a");
    page.press(Keys.DELETE);
    page.paste(text);
  }

  void save(String text) {
    replaceText(text);
    page.pressControl("s");
  }

  String text() {
    return (String) page.run("return ace.edit('editor').getValue()");
  }

  void awaitText(String expected) {
    soon().alias(expected).until(this::text, text -> text.contains(expected));
  }

  String lineAtCursor() {
    return (String)
        page.run(
            "const view = ace.edit('editor'); return view.session.getLine(view.selection.lead.row)");
  }

  void putCursorOn(String word) {
    page.run("const view = ace.edit('editor'); view.find(arguments[0]); view.focus()", word);
    page.press(Keys.ARROW_LEFT, Keys.ARROW_RIGHT);
  }

  void hoverOver(String word) {
    putCursorOn(word);
    var point =
        (List<?>)
            page.run(
                """
                const { renderer, selection } = ace.edit("editor");
                renderer.updateFull(true);
                const { pageX, pageY } = renderer.textToScreenCoordinates(selection.getCursor());
                return [Math.round(pageX), Math.round(pageY + renderer.lineHeight / 2)];
                """);
    int x = ((Number) point.get(0)).intValue();
    page.actions().moveToLocation(x, ((Number) point.get(1)).intValue()).perform();
  }

  /** The text that lies on the mark of an error, found in one step since Ace keeps redrawing. */
  Object markedLine() {
    return page.run(
        """
        const top = (element) => element?.getBoundingClientRect().top;
        const mark = top(document.querySelector("#editor .problem-line"));
        const lines = [...document.querySelectorAll("#editor .ace_line")];
        return lines.find((line) => Math.abs(top(line) - mark) < 2)?.textContent;
        """);
  }

  private static String literal(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  @Override
  public void close() {
    page.close();
  }
}
