// The map of the rooms seen, centred on the player. A ring is a room not yet visited, and a dotted
// line a way that the compass does not describe.

import { accountStore } from "../account-store.js";
import { autosave } from "../autosave.js";
import { byId, svg } from "../dom.js";
import { directionOf } from "./directions.js";
import { layOut } from "./map-layout.js";
import { PanZoom } from "./pan-zoom.js";

const CELL = { width: 84, height: 54 };
const BOX = { width: 70, height: 32 };
const LABEL = { columns: 10, lineHeight: 12 };
const MAX_ROOMS = 500;

export class RoomMap {
  #picture = byId("map");
  #drawing = svg("g");
  #view = new PanZoom(this.#picture, this.#drawing);
  #rooms = new Map();
  #changed = autosave("map", () => ({ rooms: [...this.#rooms], anchor: this.#anchor }));
  #anchor;
  #go;

  constructor(go) {
    this.#go = go;
    this.#picture.append(svg("svg", { x: "50%", y: "50%", overflow: "visible" }, this.#drawing));
    byId("map-in").addEventListener("click", () => this.#view.step(1));
    byId("map-out").addEventListener("click", () => this.#view.step(-1));
    byId("map-all").addEventListener("click", () => this.#view.showAll());
    byId("map-here").addEventListener("click", () => this.#view.centreOn({ x: 0, y: 0 }, 1));
    accountStore.onOpen(() => {
      const saved = accountStore.get("map");
      this.#rooms = new Map(saved?.rooms);
      this.#anchor = saved?.anchor;
    });
  }

  show(here) {
    this.#remember(here);
    const points = this.#pointsAround(here);
    const lines = [...points.keys()].flatMap((room) => this.#exitLines(room, points));
    const marks = [...points].map(([room, point]) => this.#mark(room, point, here));
    this.#drawing.replaceChildren(...lines, ...marks);
    this.#view.centreOn(focusOf([...points.values()]));
    this.#picture.setAttribute("aria-label", `Map: in ${here.name}, of ${this.#rooms.size} seen`);
  }

  #remember(room) {
    this.#rooms.set(room.num, room);
    if (this.#rooms.size > MAX_ROOMS) {
      const [firstSeen] = this.#rooms.keys();
      this.#rooms.delete(firstSeen);
    }
    this.#changed();
  }

  #pointsAround(here) {
    // Laying out from the same room each time keeps the map's shape as she walks.
    let cells = layOut(this.#rooms, this.#anchor ?? here.num);
    if (this.#anchor === undefined || !cells.has(here.num)) {
      this.#anchor = here.num;
      cells = layOut(this.#rooms, here.num);
    }
    const centre = cells.get(here.num);
    const points = new Map();
    for (const [room, cell] of cells) {
      points.set(room, {
        x: (cell.x - centre.x) * CELL.width,
        y: (cell.y - centre.y) * CELL.height,
      });
    }
    return points;
  }

  #exitLines(room, points) {
    const from = points.get(room);
    return Object.entries(this.#rooms.get(room)?.exits ?? {})
      .filter(([, destination]) => points.has(destination))
      .map(([name, destination]) => {
        const to = points.get(destination);
        const kind = directionOf(name).onCompass ? "direct" : "indirect";
        // The way there and the way back are drawn alike, so that their dots coincide.
        const [start, end] = room < destination ? [from, to] : [to, from];
        return svg("line", { class: kind, x1: start.x, y1: start.y, x2: end.x, y2: end.y });
      });
  }

  #mark(room, { x, y }, here) {
    const name = this.#rooms.get(room)?.name;
    const shapes = name === undefined ? ring() : labelledBox(name);
    const title = svg("title", {}, name ?? "Not yet visited");
    const mark = svg("g", { transform: `translate(${x} ${y})` }, title, ...shapes);
    const exit = Object.keys(here.exits).find((each) => here.exits[each] === room);
    if (room === here.num) {
      mark.classList.add("here");
    } else if (exit !== undefined) {
      mark.classList.add("next");
      mark.addEventListener("click", (event) => this.#go(exit, event));
    }
    return mark;
  }
}

/** A point up to half a cell from the player, towards the side that has more to show. */
function focusOf(points) {
  const towardsMiddle = (values, cell) => {
    const middle = (Math.min(...values) + Math.max(...values)) / 2;
    return Math.max(-cell / 2, Math.min(middle, cell / 2));
  };
  return {
    x: towardsMiddle(
      points.map(({ x }) => x),
      CELL.width,
    ),
    y: towardsMiddle(
      points.map(({ y }) => y),
      CELL.height,
    ),
  };
}

/** The unseen disc makes it big enough for a finger. */
function ring() {
  return [svg("circle", { r: 20, opacity: 0 }), svg("circle", { r: 6 })];
}

function labelledBox(name) {
  const lines = labelLines(name);
  const top = (-(lines.length - 1) * LABEL.lineHeight) / 2;
  return [
    svg("rect", { ...BOX, x: -BOX.width / 2, y: -BOX.height / 2, rx: 6 }),
    ...lines.map((line, row) => svg("text", { y: top + row * LABEL.lineHeight }, line)),
  ];
}

/** A name in one or two short lines. */
function labelLines(name) {
  const [first, ...rest] = name.replace(/^the /i, "").split(" ");
  let top = first;
  while (rest.length > 0 && `${top} ${rest[0]}`.length <= LABEL.columns) {
    top += ` ${rest.shift()}`;
  }
  return [top, rest.join(" ")].filter(Boolean).map(shorten);
}

function shorten(line) {
  const characters = Array.from(new Intl.Segmenter().segment(line), (part) => part.segment);
  return characters.length > LABEL.columns
    ? `${characters.slice(0, LABEL.columns - 1).join("")}…`
    : line;
}
