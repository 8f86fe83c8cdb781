// Puts rooms on a grid. Worlds need not be flat or consistent, so compass exits claim their cells
// first, and any other room takes the nearest free one.

import { directionOf } from "./directions.js";

/**
 * Gives a map from room number to {x, y} for `start` and all that can be reached from it.
 * `rooms` maps the number of each room seen to its Room.Info.
 */
export function layOut(rooms, start) {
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
    for (const [name, room] of Object.entries(rooms.get(wanted.room)?.exits ?? {})) {
      const direction = directionOf(name);
      const queue = direction.onCompass ? byCompass : others;
      queue.push({ room, x: x + direction.x, y: y + direction.y });
    }
  }
  return cells;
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
