// Lists of buttons. Each list is one stop for Tab, and the arrow keys move within it.

import { element } from "../dom.js";
import { action } from "./outcome.js";

/** `data` goes in the button's dataset. */
export function choice(work, label, remark = "", data = {}) {
  const made = action(work, element("span", {}, label), element("small", {}, remark));
  Object.assign(made.dataset, data);
  made.tabIndex = -1;
  return made;
}

/** A list under a heading, or nothing if it has no choices. */
export function choiceList(heading, choices) {
  if (choices.length === 0) {
    return [];
  }
  const list = element("ul", { class: "choices" }, ...choices.map((it) => element("li", {}, it)));
  choices[0].tabIndex = 0;
  list.addEventListener("focusin", ({ target }) => {
    choices.forEach((each) => (each.tabIndex = each === target ? 0 : -1));
  });
  list.addEventListener("keydown", (event) => {
    const at = choices.indexOf(event.target);
    const places = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: choices.length - 1 };
    if (event.key in places) {
      event.preventDefault();
      choices[places[event.key]]?.focus();
    }
  });
  return [element("h2", { class: "eyebrow" }, heading), list];
}

/** Replaces what an element holds, and keeps the keyboard on the control with the same label. */
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...children);
  if (focused) {
    const label = (control) => control.firstChild?.textContent;
    const controls = [...container.querySelectorAll("button, summary")];
    const successor = controls.find((each) => label(each) === label(focused)) ?? controls[0];
    (successor ?? container.closest("[tabindex]")).focus();
  }
}

/** Tells whether a reply says anything that the one before it did not. */
export class NewsFilter {
  #last = null;

  isNews(reply) {
    const previous = this.#last;
    this.#last = JSON.stringify({ ...reply, id: 0 });
    return this.#last !== previous;
  }
}
