// The search box, and the objects, members and built-ins that match it.

import { byId, element } from "../dom.js";
import { choice, choiceList, NewsFilter, redraw } from "./choices.js";
import { showLinesWith } from "./code-search.js";
import { attempt, present } from "./outcome.js";

const TYPING_PAUSE_MS = 200;
const NO_NAMES = { members: [], functions: [], more: false };

export class Finder {
  #requests;
  #workshop;
  #news = new NewsFilter();
  #typingTimer;

  constructor(requests, workshop) {
    this.#requests = requests;
    this.#workshop = workshop;
    byId("object-search").addEventListener("input", () => {
      clearTimeout(this.#typingTimer);
      this.#typingTimer = setTimeout(() => attempt(() => this.refresh()), TYPING_PAUSE_MS);
    });
    byId("object-search").addEventListener("keydown", (event) => {
      if (event.key === "ArrowDown" || event.key === "Enter") {
        event.preventDefault();
        attempt(() => this.refresh().then(() => byId("objects").querySelector("button")?.focus()));
      }
    });
  }

  async refresh() {
    const search = byId("object-search").value.trim();
    const [found, names] = await Promise.all([
      this.#requests.ask("Code.Objects", { search }),
      search ? this.#requests.ask("Code.Names", { search }) : NO_NAMES,
    ]);
    const results = { ...found, ...names, search, more: found.more || names.more };
    if (search === byId("object-search").value.trim() && this.#news.isNews(results)) {
      this.#draw(results);
    }
  }

  #draw({ search, objects, members, functions, more }) {
    const lists = [
      ...choiceList("Objects", objects.map((object) => objectChoice(this.#workshop, object))),
      ...choiceList("Methods and states", members.map((member) => this.#memberChoice(member))),
      ...choiceList("Built-ins", functions.map((name) => this.#builtinChoice(name))),
    ];
    const grep = () => showLinesWith(this.#requests, this.#workshop, search);
    redraw(
      byId("objects"),
      ...(lists.length > 0 ? lists : [element("p", {}, "No name matches.")]),
      more ? element("p", {}, "Type more to narrow the search.") : "",
      ...choiceList("In code", search ? [choice(grep, `Lines with "${search}"`)] : []),
    );
    this.#workshop.updateMarks();
  }

  #memberChoice({ object, kind, name }) {
    return choice(() => this.#workshop.visit(object, `${kind} ${name}`), name, object.label);
  }

  #builtinChoice(name) {
    return choice(async () => {
      const { text } = await this.#requests.ask("Code.Builtin", { name });
      present(`The built-in function ${name}`, element("pre", {}, text));
    }, `${name}()`);
  }
}

export function objectChoice(workshop, { num, label, name, team }) {
  const remark = team && !label.startsWith(`$${team}`) ? `${name} · ${team}` : name;
  return choice(() => workshop.choose(num), label, remark, { object: num });
}
