// Makes a link of each place that the game's text names as a traceback does: "#12.ring, line 3".
//
// Any player can say such words. So a link shows exactly where it leads, and does nothing but open
// that code for reading, with the rights of whoever clicks.

import { button, byId } from "../dom.js";

const OBJECT = String.raw`#\d{1,15}|\$\w{1,99}(?:\.\w{1,99})?`;
const METHOD = String.raw`(?<definer>${OBJECT})\.(?<method>\w{1,99})`;
const STATE = String.raw`state (?<state>\w{1,99}) of (?<holder>${OBJECT})`;
const LINE = String.raw`(?: \(this is #\d+\))?,\s+line\s+(?<line>\d{1,6})`;
const PLACE = new RegExp(`(?:${METHOD}|${STATE})${LINE}`);

/** `visit` is given the object's label, the routine's name and the line. */
export function linkTracebacks(visit) {
  const transcript = byId("transcript");
  const linkAll = (lines) => lines.forEach((line) => linkPlaceIn(line, visit));
  linkAll(transcript.childNodes);
  const linkAdded = (changes) => changes.forEach((change) => linkAll(change.addedNodes));
  new MutationObserver(linkAdded).observe(transcript, { childList: true });
}

function linkPlaceIn(line, visit) {
  const text = line.firstChild;
  const found = text instanceof Text && PLACE.exec(text.data);
  if (found) {
    const { definer, method, holder, state, line: number } = found.groups;
    const link = button(() => visit(definer ?? holder, method ?? state, Number(number)), found[0]);
    link.className = "code-link";
    const after = text.data.slice(found.index + found[0].length);
    text.replaceWith(text.data.slice(0, found.index), link, after);
  }
}
