// What the world said to a save: mistakes at their lines, and conflicts with who changed what.

import { element } from "../dom.js";
import { diffView } from "./diff-view.js";
import { action, placeButton, report } from "./outcome.js";

/** `overwrite` saves again, over the conflicts that are shown. */
export async function reportSave(requests, desk, draft, outcome, overwrite) {
  const { saved, diagnostics, conflicts, notes } = outcome;
  const details = diagnostics.map((problem) => {
    const go = () => desk.show(draft, problem);
    return placeButton(go, `Line ${problem.line}: ${describeProblem(problem)}`);
  });
  for (const conflict of conflicts) {
    const change = diffView(await theirChange(requests, draft, conflict.member));
    details.push(element("p", {}, conflict.message), change);
  }
  if (conflicts.length > 0) {
    const mine = action(overwrite, "Replace it with mine");
    const theirs = action(() => desk.discardChanges(draft), "Discard changes");
    details.push(element("div", { class: "actions" }, mine, theirs));
  }
  if (saved) {
    report("good", [`Saved to ${draft.object.label}.`, ...notes].join(" "), ...details);
  } else {
    report("bad", `Not saved: ${draft.object.label} is unchanged.`, ...details);
  }
}

export function describeProblem({ message, hint }) {
  return hint ? `${message} (${hint})` : message;
}

async function theirChange(requests, { object, members, seen }, member) {
  const text = seen[members.findIndex((each) => each.toLowerCase() === member)] ?? "";
  return (await requests.ask("Code.Compare", { object: object.num, member, text })).lines;
}
