// The room, its exits and the things in sight, as the world last told of them.

import { button, byId, element } from "../dom.js";
import { directionOf } from "./directions.js";
import { ItemList } from "./items.js";
import { RoomMap } from "./map.js";

const LOCATIONS = ["room", "scenery", "inv"];

export class Surroundings {
  #commandLine;
  #map = new RoomMap((exit, event) => this.#go(exit, event));
  #lists;
  #shown = new Map();

  constructor(connection, commandLine) {
    this.#commandLine = commandLine;
    this.#lists = new Map(
      LOCATIONS.map((location) => [location, new ItemList(byId(`items-${location}`), commandLine)]),
    );
    connection.on("Room.Info", (room) => this.#showRoom({ exits: {}, ...room }));
    connection.on("Char.Items.List", ({ location, items }) => this.#showItems(location, items));
    connection.on("Core.Ping", () => connection.isLoggedIn && this.#refreshed());
  }

  /** A refresh ends with a ping. If nothing came before it, this world has no map to show. */
  #refreshed() {
    byId("around").removeAttribute("aria-busy");
    this.#fitPanel();
  }

  #fitPanel() {
    document.body.classList.toggle("text-only", this.#shown.size === 0);
  }

  /** The focus must leave an exit's button, or Enter would take whichever exit replaces it. */
  #go(exit, event) {
    document.activeElement.blur();
    this.#commandLine.run(`go ${exit}`, event);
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
    const exits = Object.keys(room.exits).map((exit) => {
      const arrow = element("span", { "aria-hidden": true }, directionOf(exit).arrow);
      return button((event) => this.#go(exit, event), arrow, exit);
    });
    if (byId("exits").contains(document.activeElement)) {
      this.#commandLine.focus();
    }
    byId("exits").replaceChildren(...exits);
    this.#map.show(room);
  }

  #showItems(location, items) {
    if (this.#lists.has(location) && this.#isNew(location, items)) {
      this.#lists.get(location).show(items);
    }
  }
}
