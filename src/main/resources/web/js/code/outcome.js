// What became of a request, shown under the editor.

import { button, byId, element } from "../dom.js";

const DIAGNOSTIC = /^\S.*?:(\d+):(\d+): (error|warning): (.*)/;
const HINT = /^\s*\|\s*\^+ (.+)/;

/** The tone is "good", "bad" or "". */
export function report(tone, sentence, ...details) {
  byId("outcome").replaceChildren(element("p", { class: tone }, sentence), ...details);
}

/** Runs `work`, and shows why if it fails. */
export async function attempt(work) {
  try {
    await work();
  } catch (failure) {
    report("bad", failure.message);
  }
}

export function reportProblems(draft, diagnostics, editor) {
  const lines = diagnostics.flatMap((diagnostic) => diagnostic.split("\n"));
  const problems = parseProblems(lines);
  editor.markProblems(draft.buffer, problems);
  const links = problems.map((problem) => {
    const link = button(() => editor.goTo(problem), `Line ${problem.row + 1}: ${problem.text}`);
    link.className = "problem";
    return link;
  });
  const details = links.length > 0 ? links : [element("pre", {}, lines.join("\n"))];
  report("bad", `Not saved: ${draft.label} is unchanged.`, ...details);
}

export function reportConflicts(draft, conflicts, overwrite) {
  const theirs = Object.entries(conflicts).map(([member, text]) =>
    element("pre", {}, text || `// The ${member} has been removed.`),
  );
  const sentence = `Not saved: ${draft.label} has a version that you have not seen.`;
  report("bad", sentence, ...theirs, button(overwrite, "Replace it with mine"));
}

/** Reads rendered diagnostics into Ace's annotations, which count from 0. */
function parseProblems(lines) {
  const problems = [];
  for (const text of lines) {
    const [, line, column, type, message] = text.match(DIAGNOSTIC) ?? [];
    const [, hint] = text.match(HINT) ?? [];
    if (line) {
      problems.push({ row: line - 1, column: column - 1, type, text: message });
    } else if (hint && problems.length > 0) {
      problems.at(-1).text += ` (${hint})`;
    }
  }
  return problems;
}
