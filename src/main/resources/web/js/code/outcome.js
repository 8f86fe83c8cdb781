// The panel under the editor, which shows what became of a request.

import { button, byId, element } from "../dom.js";
import { showPane } from "./layout.js";

/** The tone is "good", "bad" or "". */
export function report(tone, sentence, ...details) {
  const panel = byId("outcome");
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(element("p", { class: tone }, sentence), ...details);
  panel.scrollTop = 0;
  if (hadFocus) {
    panel.focus();
  }
}

/** Shows something that she has asked to see, and takes the keyboard there. */
export function present(sentence, ...details) {
  report("", sentence, ...details);
  showPane("desk");
  byId("outcome").focus();
}

/** Runs `work`, and shows why if it fails. */
export async function attempt(work) {
  try {
    await work();
  } catch (failure) {
    report("bad", failure.message);
    showPane("desk");
  }
}

/** A button whose work may fail. */
export function action(work, ...children) {
  return button(() => attempt(work), ...children);
}

/** A button as wide as the panel, which leads to a place in some code. */
export function placeButton(work, ...children) {
  const made = action(work, ...children);
  made.className = "place";
  return made;
}
