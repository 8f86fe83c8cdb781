// Puts rooms on a grid. Worlds need not be flat or consistent, so compass exits claim their cells
// first, and any other room takes the nearest free one.

import { directionOf } from "./directions.js";

/**
 * Gives a map from room number to {x, y} for `start` and all that is joined to it.
 * `rooms` maps the number of each room seen to its Room.Info.
 */
export function layOut(rooms, start) {
  const neighbours = neighboursOf(rooms);
  const cells = new Map();
  const taken = new Set();
  const byCompass = [{ room: start, x: 0, y: 0 }];
  const others = [];

  while (byCompass.length + others.length > 0) {
    const wanted = byCompass.shift() ?? others.shift();
    if (cells.has(wanted.room)) {
      continue;
    }
    const { x, y } = nearestFree(wanted, taken);
    cells.set(wanted.room, { x, y });
    taken.add(`${x},${y}`);
    for (const next of neighbours.get(wanted.room) ?? []) {
      (next.onCompass ? byCompass : others).push({ room: next.room, x: x + next.x, y: y + next.y });
    }
  }
  return cells;
}

/** An exit places the rooms at both its ends: one way may be "inside" and the other "south". */
function neighboursOf(rooms) {
  const neighbours = new Map();
  const add = (room, next) => neighbours.set(room, [...(neighbours.get(room) ?? []), next]);
  for (const { num, exits } of rooms.values()) {
    for (const [name, destination] of Object.entries(exits)) {
      const { x, y, onCompass } = directionOf(name);
      add(num, { room: destination, x, y, onCompass });
      add(destination, { room: num, x: -x, y: -y, onCompass });
    }
  }
  return neighbours;
}

function nearestFree({ x, y }, taken) {
  for (let reach = 0; ; reach++) {
    for (let across = -reach; across <= reach; across++) {
      const rest = reach - Math.abs(across);
      for (const down of [rest, -rest]) {
        if (!taken.has(`${x + across},${y + down}`)) {
          return { x: x + across, y: y + down };
        }
      }
    }
  }
}
