// The members of the chosen object: its own, and on request those that it inherits.

import { byId, element } from "../dom.js";
import { choice, choiceList, NewsFilter, redraw } from "./choices.js";
import { draftKey } from "./draft.js";
import { objectChoice } from "./finder.js";
import { action, attempt } from "./outcome.js";
import { Refusal } from "./requests.js";

const HEADINGS = { method: "Methods", state: "States", variable: "Variables", verb: "Verbs" };

export class MemberList {
  /** The number of the object. */
  chosen = null;
  #requests;
  #workshop;
  #news = new NewsFilter();
  #showsInherited = false;

  constructor(requests, workshop) {
    this.#requests = requests;
    this.#workshop = workshop;
  }

  /** Resolves to the reason why the object cannot be shown, if there is one. */
  async refresh() {
    const object = this.chosen;
    if (object === null) {
      return undefined;
    }
    const outline = await this.#read(object);
    if (object === this.chosen && this.#news.isNews(outline)) {
      const parts = outline.error ? [element("p", {}, outline.error)] : this.#parts(outline);
      redraw(byId("members"), ...parts);
      this.#workshop.updateMarks();
    }
    return outline.error;
  }

  async #read(object) {
    try {
      const [own, inherited] = await Promise.all([
        this.#requests.ask("Code.Members", { object }),
        this.#showsInherited ? this.#requests.ask("Code.Inherited", { object }) : { ancestors: [] },
      ]);
      return { ...own, ...inherited };
    } catch (failure) {
      if (failure instanceof Refusal) {
        return { error: failure.message };
      }
      throw failure;
    }
  }

  #parts(object) {
    const add = action(() => this.#workshop.addTo(object), `Add to ${object.label}`);
    const history = action(() => this.#workshop.showHistory(object), "History");
    const parents = object.parents.map((parent) => objectChoice(this.#workshop, parent));
    return [
      element("h2", { class: "chosen" }, `${object.label} ${object.name}`),
      element("p", {}, `Owned by ${object.owner}.${object.writable ? "" : " Read only."}`),
      object.writable ? element("div", { class: "actions" }, add, history) : "",
      ...Object.entries(HEADINGS).flatMap(([kind, heading]) =>
        choiceList(heading, this.#choices(object, kind)),
      ),
      ...choiceList("Parents", parents),
      parents.length > 0 ? this.#inherited(object) : "",
    ];
  }

  #inherited(object) {
    const heir = object.writable ? object : null;
    const lists = object.ancestors.flatMap((ancestor) => {
      const kinds = Object.keys(ancestor.members);
      const choices = kinds.flatMap((kind) => this.#choices(ancestor, kind, heir, kind));
      return choiceList(`From ${ancestor.label}`, choices);
    });
    const details = element("details", {}, element("summary", {}, "Inherited"), ...lists);
    details.open = this.#showsInherited;
    details.addEventListener("toggle", () => {
      if (details.open !== this.#showsInherited) {
        this.#showsInherited = details.open;
        attempt(() => this.refresh());
      }
    });
    return details;
  }

  #choices(holder, kind, heir = null, remark = "") {
    return holder.members[kind].map((name, i) => {
      const member = `${kind} ${name}`;
      const open = () => this.#workshop.open(holder, member, { heir });
      const detail = kind === "verb" ? holder.verbs[i][2] : remark;
      return choice(open, name, detail, { draft: draftKey(holder, [member]) });
    });
  }
}
