// What a name in the editor stands for: shown on hover or by F1, and opened by F12 or Ctrl+click.

import { byId, element } from "../dom.js";
import { unwrap } from "./comment-text.js";
import { attempt, placeButton, present, report } from "./outcome.js";

const MAX_ON_HOVER = 3;

export class Definitions {
  #editor;
  #analysis;
  #workshop;

  constructor(editor, analysis, workshop) {
    this.#editor = editor;
    this.#analysis = analysis;
    this.#workshop = workshop;
    const { view } = editor;
    const explain = () => attempt(() => this.#explain(view.getCursorPosition()));
    const follow = () => attempt(() => this.#follow(view.getCursorPosition()));
    view.commands.addCommands([
      { name: "explain", bindKey: "F1", exec: explain, readOnly: true },
      { name: "goToDefinition", bindKey: "F12", exec: follow, readOnly: true },
    ]);
    byId("explain").addEventListener("click", explain);
    // Captured, since Ace would take it as asking for a second cursor.
    view.container.addEventListener("mousedown", (event) => this.#pressed(event), true);
    this.#explainOnHover();
  }

  #pressed(event) {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      event.stopPropagation();
      const { renderer } = this.#editor.view;
      attempt(() => this.#follow(renderer.screenToTextCoordinates(event.clientX, event.clientY)));
    }
  }

  #explainOnHover() {
    const { ace, view } = this.#editor;
    const tooltip = new (ace.require("ace/tooltip").HoverTooltip)(byId("workshop"));
    tooltip.setDataProvider(async (event) => {
      const position = event.getDocumentPosition();
      const found = await this.#analysis.definitionsAt(position).catch(() => []);
      if (found.length > 0) {
        const word = view.session.getWordRange(position.row, position.column);
        const shown = found.slice(0, MAX_ON_HOVER).map(description);
        const others = found.length - shown.length;
        const rest = others > 0 ? `F1 lists ${others} more that it may be.` : "";
        tooltip.showForRange(view, word, element("div", { id: "hover" }, ...shown, rest), event);
      }
    });
    tooltip.addToEditor(view);
  }

  async #explain(position) {
    this.#list(await this.#analysis.definitionsAt(position));
  }

  async #follow(position) {
    const found = await this.#analysis.definitionsAt(position);
    await (found.length === 1 && hasPlace(found[0]) ? this.#goTo(found[0]) : this.#list(found));
  }

  #list(found) {
    if (found.length === 0) {
      report("", "Put the cursor on the name of a method, a variable, an object or a built-in.");
      this.#editor.focus();
      return;
    }
    const entries = found.map((each) =>
      hasPlace(each) ? placeButton(() => this.#goTo(each), description(each)) : description(each),
    );
    const doubt = "It is one of these, depending on which object gets the message.";
    present(found.length > 1 ? doubt : `The ${found[0].kind} ${found[0].name}`, ...entries);
  }

  #goTo({ kind, name, object, line, column }) {
    if (line > 0) {
      return this.#editor.focus({ line, column });
    }
    return kind === "object"
      ? this.#workshop.choose(object.num)
      : this.#workshop.visit(object, `${kind} ${name}`);
  }
}

/** A built-in has no source to go to. */
function hasPlace({ line, object }) {
  return line > 0 || object !== undefined;
}

function description({ kind, heading, doc, object }) {
  const holder = object && kind !== "object" ? ` in ${object.label}` : "";
  const lines = [element("code", {}, heading), holder, doc ? `\n${unwrap(doc)}` : ""];
  return element("span", { class: "definition" }, ...lines);
}
