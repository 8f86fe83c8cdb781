// Lines that history_diff() has marked, as a block that shows the changes and what is near them.

import { element } from "../dom.js";

const TAGS = { "-": "del", "+": "ins", " ": "span" };
const CONTEXT_LINES = 2;

export function diffView(lines) {
  const around = (i) => lines.slice(Math.max(0, i - CONTEXT_LINES), i + CONTEXT_LINES + 1);
  const isShown = (i) => around(i).some((line) => line[0] !== " ");
  const rows = lines.flatMap((line, i) => {
    if (isShown(i)) {
      return element(TAGS[line[0]], {}, `${line}\n`);
    }
    return i === 0 || isShown(i - 1) ? "  …\n" : [];
  });
  const view = element("pre");
  rows.forEach((row) => view.append(row));
  return view;
}
