// The room, its exits and the things in reach, as buttons. A button shows the very command that it
// runs, so no object can pass one command off as another.

import { button, byId, element } from "../dom.js";
import { directionOf } from "./directions.js";
import { RoomMap } from "./map.js";

export class Surroundings {
  #run;
  #map = new RoomMap((exit) => this.#go(exit));
  #shown = new Map();

  constructor(connection, run) {
    this.#run = run;
    connection.on("Room.Info", (room) => this.#showRoom({ exits: {}, ...room }));
    connection.on("Char.Items.List", ({ location, items }) => this.#showItems(location, items));
    // A refresh ends with a ping. If nothing came before it, this world has no map to show.
    connection.on("Core.Ping", () => this.#fitPanel());
    connection.on("close", () => {
      this.#shown.clear();
      byId("exits").replaceChildren();
      this.#showItems("room", []);
      this.#showItems("inv", []);
    });
  }

  #fitPanel() {
    document.body.classList.toggle("text-only", this.#shown.size === 0);
  }

  #go(exit) {
    this.#run(`go ${exit}`);
  }

  /** Redrawing what has not changed would only lose the reader's place. */
  #isNew(part, value) {
    const before = this.#shown.get(part);
    this.#shown.set(part, JSON.stringify(value));
    this.#fitPanel();
    return this.#shown.get(part) !== before;
  }

  #showRoom(room) {
    if (!this.#isNew("Room.Info", room)) {
      return;
    }
    byId("area").textContent = room.area ?? "";
    byId("room-name").textContent = room.name;
    byId("around-hint").hidden = true;
    const exits = Object.keys(room.exits).map((exit) => {
      const arrow = element("span", { "aria-hidden": true }, directionOf(exit).arrow);
      return button(() => this.#go(exit), arrow, exit);
    });
    replaceKeepingFocus(byId("exits"), exits);
    this.#map.show(room);
  }

  #showItems(location, items) {
    const list = byId(`items-${location}`);
    if (list && this.#isNew(location, items)) {
      const openId = list.querySelector("details[open]")?.dataset.id;
      list.parentElement.hidden = items.length === 0;
      replaceKeepingFocus(
        list,
        items.map((item) => this.#item(item, String(item.id) === openId)),
      );
    }
  }

  #item({ id, name, kind, actions = [] }, isOpen) {
    const buttons = actions.map((command) => button(() => this.#run(command), command));
    const details = element(
      "details",
      { name: "item", "data-id": id },
      element("summary", {}, name),
      element("div", { class: "actions" }, ...buttons),
    );
    details.open = isOpen;
    return element("li", { class: kind === "player" ? "player" : "thing" }, details);
  }
}

/** A keyboard user whose button has gone lands on its neighbour, not at the top of the page. */
function replaceKeepingFocus(parent, children) {
  const hadFocus = parent.contains(document.activeElement);
  parent.replaceChildren(...children);
  if (hadFocus) {
    (parent.querySelector("summary, button") ?? byId("transcript")).focus();
  }
}
