// Ace, fetched only when a programmer first needs it.

import { byId, element } from "../dom.js";
import { coolMode } from "./cool-mode.js";

export async function loadEditor() {
  // Ace empties elements through innerHTML. That is all the markup that the page ever accepts.
  globalThis.trustedTypes?.createPolicy("default", { createHTML: (html) => (html ? null : "") });
  document.head.prepend(element("link", { rel: "stylesheet", href: "ace/css/ace.css" }));
  await import("../../ace/src-min-noconflict/ace.js");
  globalThis.ace.config.set("useStrictCSP", true);
  await import("../../ace/src-min-noconflict/ext-searchbox.js");
  return new Editor(globalThis.ace);
}

class Editor {
  #ace;
  #mode;
  #view;

  constructor(ace) {
    this.#ace = ace;
    this.#mode = coolMode(ace);
    this.#view = ace.edit(byId("editor"), {
      theme: { cssClass: "ace-frost", isDark: true, padding: 8 },
      enableKeyboardAccessibility: true,
      textInputAriaLabel: "COOL source",
      displayIndentGuides: false,
      showFoldWidgets: false,
      showPrintMargin: false,
      useSvgGutterIcons: true,
      readOnly: true,
    });
    this.#view.renderer.setScrollMargin(10, 10);
    // These would fetch parts of Ace that are not in the jar.
    this.#view.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "gotoline"]);
  }

  /** A text with its own cursor and undo history. */
  newBuffer() {
    const session = this.#ace.createEditSession("", this.#mode);
    session.setOptions({ tabSize: 2, useSoftTabs: true, useWorker: false, newLineMode: "unix" });
    session.setUseWrapMode(true);
    return session;
  }

  show(buffer, isWritable) {
    this.#view.setSession(buffer);
    this.#view.setReadOnly(!isWritable);
    this.#view.focus();
  }

  goTo({ row, column }) {
    this.#view.gotoLine(row + 1, column);
    this.#view.focus();
  }

  markProblems(buffer, problems) {
    buffer.setAnnotations(problems);
    Object.values(buffer.getMarkers())
      .filter((marker) => marker.clazz === "problem-line")
      .forEach((marker) => buffer.removeMarker(marker.id));
    for (const { row } of problems.filter((problem) => problem.type === "error")) {
      buffer.addMarker(new this.#ace.Range(row, 0, row, Infinity), "problem-line", "fullLine");
    }
  }
}
