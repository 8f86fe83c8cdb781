// Ace, fetched only when a programmer first needs it.
//
// A place in a text is a `line` and a `column` as the world counts them: from 1, in characters.
// Ace's positions are a `row` and a `column` that count from 0, in UTF-16 units.

import { byId, element } from "../dom.js";
import { coolMode } from "./cool-mode.js";
import { describeProblem } from "./save-report.js";

export async function loadEditor() {
  // Ace empties elements through innerHTML. That is all the markup that the page ever accepts.
  globalThis.trustedTypes?.createPolicy("default", { createHTML: (html) => (html ? null : "") });
  document.head.prepend(element("link", { rel: "stylesheet", href: "ace/css/ace.css" }));
  await import("../../ace/src-min-noconflict/ace.js");
  globalThis.ace.config.set("useStrictCSP", true);
  await Promise.all([
    import("../../ace/src-min-noconflict/ext-searchbox.js"),
    import("../../ace/src-min-noconflict/ext-language_tools.js"),
  ]);
  return new Editor(globalThis.ace);
}

export function placeAt(buffer, { row, column }) {
  return { line: row + 1, column: [...buffer.getLine(row).slice(0, column)].length + 1 };
}

function positionOf(buffer, { line, column = 1 }) {
  const before = [...buffer.getLine(line - 1)].slice(0, column - 1);
  return { row: line - 1, column: before.join("").length };
}

class Editor {
  ace;
  view;
  #mode;
  #blank;

  constructor(ace) {
    this.ace = ace;
    this.#mode = coolMode(ace);
    this.view = ace.edit(byId("editor"), {
      theme: { cssClass: "ace-frost", isDark: true, padding: 8 },
      enableKeyboardAccessibility: true,
      textInputAriaLabel: "COOL source",
      displayIndentGuides: false,
      showFoldWidgets: false,
      showPrintMargin: false,
      useSvgGutterIcons: true,
      readOnly: true,
    });
    this.#blank = this.view.session;
    this.view.renderer.setScrollMargin(10, 10);
    // The cursor keys scroll, so the scroll bars need not be stops for Tab.
    byId("editor").querySelectorAll(".ace_scrollbar").forEach((bar) => (bar.tabIndex = -1));
    // These would fetch parts of Ace that are not in the jar.
    this.view.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "gotoline"]);
  }

  /** A text with its own cursor and undo history. */
  newBuffer(text) {
    const session = this.ace.createEditSession(text, this.#mode);
    session.setOptions({ tabSize: 2, useSoftTabs: true, useWorker: false, newLineMode: "unix" });
    session.setUseWrapMode(true);
    return session;
  }

  /** Without a buffer, the editor is hidden. */
  show(buffer) {
    byId("editor").hidden = !buffer;
    this.view.setSession(buffer ?? this.#blank);
  }

  setWritable(isWritable) {
    this.view.setReadOnly(!isWritable);
  }

  /** Takes the keyboard, and puts the cursor at a place if one is given. */
  focus(place) {
    this.view.resize(true);
    if (place) {
      const { row, column } = positionOf(this.view.session, place);
      this.view.gotoLine(row + 1, column, false);
    }
    this.view.focus();
  }

  markProblems(buffer, diagnostics) {
    const problems = diagnostics.map((problem) => ({
      ...positionOf(buffer, problem),
      type: problem.severity,
      text: describeProblem(problem),
    }));
    buffer.setAnnotations(problems);
    Object.values(buffer.getMarkers())
      .filter((marker) => marker.clazz === "problem-line")
      .forEach((marker) => buffer.removeMarker(marker.id));
    for (const { row } of problems.filter((problem) => problem.type === "error")) {
      buffer.addMarker(new this.ace.Range(row, 0, row, Infinity), "problem-line", "fullLine");
    }
  }
}
