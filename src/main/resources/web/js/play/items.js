// One list of things, each of which opens to show what can be done with it. A button shows the very
// command that it runs, so no object can pass one command off as another.

import { button, element } from "../dom.js";

export class ItemList {
  #list;
  #commandLine;

  constructor(list, commandLine) {
    this.#list = list;
    this.#commandLine = commandLine;
  }

  /** The thing that was open stays open, and one who uses the keyboard keeps her place. */
  show(items) {
    const openKey = this.#list.querySelector("details[open]")?.dataset.key;
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.parentElement.hidden = items.length === 0;
    this.#list.replaceChildren(...items.map((item) => this.#entry(item, openKey)));
    if (hadFocus) {
      const summary =
        this.#list.querySelector("[open] > summary") ?? this.#list.querySelector("summary");
      (summary ?? this.#commandLine).focus();
    }
  }

  #entry({ id, name, kind, actions = [], starts = [], contents = [] }, openKey) {
    const buttons = [
      ...actions.map((line) => button((event) => this.#commandLine.run(line, event), line)),
      ...starts.map((words) => button(() => this.#commandLine.start(words), `${words}…`)),
    ];
    const details = element(
      "details",
      { name: "item", "data-key": id ?? name },
      element("summary", {}, name),
      element("div", { class: "actions" }, ...buttons),
    );
    details.open = details.dataset.key === openKey;
    const entry = element("li", { class: kind === "player" ? "player" : "thing" }, details);
    if (contents.length > 0) {
      const inside = contents.map((item) => this.#entry(item, openKey));
      entry.append(element("ul", { "aria-label": `In ${name}` }, ...inside));
    }
    return entry;
  }
}
