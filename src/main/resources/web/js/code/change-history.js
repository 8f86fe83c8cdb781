// Who changed an object's code and when. Each change opens to show its lines, and can be reverted.

import { element } from "../dom.js";
import { diffView } from "./diff-view.js";
import { action, attempt, present, report } from "./outcome.js";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** With a `name`, shows only the changes to the members of that name. */
export async function showHistory(requests, workshop, object, name = "") {
  const { changes, more } = await requests.ask("Code.History", { object: object.num, name });
  const subject = name ? `${object.label}.${name}` : object.label;
  const entries = changes.map((change) => entry(requests, workshop, object, change));
  entries[0]?.setAttribute("open", "");
  present(
    changes.length > 0 ? `Changes to ${subject}, newest first.` : "No changes are on record.",
    ...entries,
    more ? element("p", {}, `"@history ${subject}" lists the older ones too.`) : "",
  );
}

function entry(requests, workshop, object, { change, time, editor, action: deed, kind, member }) {
  const request = { object: object.num, change };
  const summary = `${change}. ${TIME.format(time * 1000)}: ${editor} ${deed} the ${kind} ${member}`;
  const details = element("details", {}, element("summary", {}, summary));

  async function revert() {
    const { note } = await requests.ask("Code.Revert", request);
    await workshop.refresh();
    report("good", note);
  }

  async function fill() {
    const { lines } = await requests.ask("Code.Diff", request);
    details.append(diffView(lines), action(revert, `Revert change ${change}`));
  }

  details.addEventListener("toggle", () => attempt(fill), { once: true });
  return details;
}
