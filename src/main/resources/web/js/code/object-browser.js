// Two lists: the objects that match a search, and the members of the chosen one.

import { button, byId, element } from "../dom.js";
import { memberKey } from "./drafts.js";
import { attempt } from "./outcome.js";

const TYPING_PAUSE_MS = 200;
const HEADINGS = { method: "Methods", state: "States", variable: "Variables" };

export class ObjectBrowser {
  #requests;
  #workshop;
  #chosen = null;
  #typingTimer;

  /** `workshop` opens members, and knows which is open and which are unsaved. */
  constructor(requests, workshop) {
    this.#requests = requests;
    this.#workshop = workshop;
    byId("object-search").addEventListener("input", () => {
      clearTimeout(this.#typingTimer);
      this.#typingTimer = setTimeout(() => attempt(() => this.#search()), TYPING_PAUSE_MS);
    });
  }

  async #search() {
    const search = byId("object-search").value.trim();
    const { objects, more } = await this.#requests.ask("Code.Objects", { search });
    const rows = objects.map((object) => this.#objectRow(object));
    if (more || objects.length === 0) {
      const remark = more ? "Type more to narrow the search." : "No object matches.";
      rows.push(element("li", {}, element("p", {}, remark)));
    }
    byId("objects").replaceChildren(...rows);
    this.updateMarks();
  }

  async #choose(num) {
    const object = await this.#requests.ask("Code.Members", { object: num });
    this.#chosen = num;
    const title = element("h2", { class: "eyebrow" }, `In ${object.label}`);
    const groups = Object.entries(HEADINGS).flatMap(([kind, heading]) =>
      group(
        heading,
        object.members[kind].map((name) => this.#memberRow(object, kind, name)),
      ),
    );
    const verbs = object.verbs.map(([names, , method]) => this.#verbRow(object, names, method));
    const parents = object.parents.map((parent) => this.#objectRow(parent));
    const add = button(
      () => this.#workshop.openMember(object, "new", ""),
      `Add to ${object.label}`,
    );
    byId("members").replaceChildren(
      object.writable ? add : title,
      ...groups,
      ...group("Verbs", verbs),
      ...group("Parents", parents),
    );
    this.updateMarks();
  }

  /** Chooses the object whose members the next refresh lists. */
  select(num) {
    this.#chosen = num;
  }

  async refresh() {
    await this.#search();
    await this.refreshMembers();
  }

  async refreshMembers() {
    if (this.#chosen !== null) {
      await this.#choose(this.#chosen);
    }
  }

  updateMarks() {
    for (const choice of byId("browser").querySelectorAll("[data-object]")) {
      choice.setAttribute("aria-current", Number(choice.dataset.object) === this.#chosen);
    }
    for (const choice of byId("members").querySelectorAll("[data-draft]")) {
      choice.setAttribute("aria-current", this.#workshop.isOpen(choice.dataset.draft));
      choice.lastChild.textContent = this.#workshop.isUnsaved(choice.dataset.draft)
        ? "unsaved"
        : "";
    }
  }

  #objectRow({ num, label, name }) {
    return row(() => attempt(() => this.#choose(num)), label, name, { object: num });
  }

  #memberRow(object, kind, name) {
    const draft = memberKey(object, kind, name);
    return row(() => this.#workshop.openMember(object, kind, name), name, "", { draft });
  }

  #verbRow(object, names, method) {
    return row(() => this.#workshop.openMember(object, "method", method), names, method, {});
  }
}

function row(onClick, label, remark, data) {
  const choice = button(onClick, element("span", {}, label), element("small", {}, remark));
  Object.assign(choice.dataset, data);
  return element("li", {}, choice);
}

function group(heading, rows) {
  const title = element("h2", { class: "eyebrow" }, heading);
  return rows.length === 0 ? [] : [title, element("ul", { class: "choices" }, ...rows)];
}
