// Puts rooms on a grid. Rooms that compass exits join form a block, such as one floor of a house,
// which is placed whole where it has room. Worlds need not be consistent, so within a block a room
// whose cell is taken gets the nearest free one.

import { directionOf } from "./directions.js";

/**
 * Gives a map from room number to {x, y} for `start` and all that is joined to it.
 * `rooms` maps the number of each room seen to its Room.Info.
 */
export function layOut(rooms, start) {
  const neighbours = neighboursOf(rooms);
  const cells = new Map();
  const taken = new Set();
  const entrances = [{ room: start, x: 0, y: 0 }];

  for (const entrance of entrances) {
    if (cells.has(entrance.room)) {
      continue;
    }
    const block = [...blockAround(entrance.room, neighbours)];
    const fits = (origin) => block.every(([, cell]) => !taken.has(keyOf(sum(origin, cell))));
    // A way up or down is drawn slanting, or else as near to upright as there is room for.
    const origin = fits(entrance) ? entrance : nearest({ x: entrance.fromX, y: entrance.y }, fits);
    for (const [room, offset] of block) {
      const cell = sum(origin, offset);
      cells.set(room, cell);
      taken.add(keyOf(cell));
      for (const next of neighbours.get(room)?.filter(({ onCompass }) => !onCompass) ?? []) {
        entrances.push({ room: next.room, fromX: cell.x, ...sum(cell, next) });
      }
    }
  }
  return cells;
}

/** The cell of each room that compass exits join to `start`, counted from its own. */
function blockAround(start, neighbours) {
  const cells = new Map();
  const taken = new Set();
  const queue = [{ room: start, x: 0, y: 0 }];

  for (const wanted of queue) {
    if (cells.has(wanted.room)) {
      continue;
    }
    const cell = nearest(wanted, (each) => !taken.has(keyOf(each)));
    cells.set(wanted.room, cell);
    taken.add(keyOf(cell));
    const joined = neighbours.get(wanted.room)?.filter((next) => next.onCompass) ?? [];
    queue.push(...joined.map((next) => ({ room: next.room, ...sum(cell, next) })));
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

function nearest({ x, y }, isSuitable) {
  for (let reach = 0; ; reach++) {
    for (let across = -reach; across <= reach; across++) {
      const rest = reach - Math.abs(across);
      for (const down of [rest, -rest]) {
        const cell = { x: x + across, y: y + down };
        if (isSuitable(cell)) {
          return cell;
        }
      }
    }
  }
}

function sum(cell, step) {
  return { x: cell.x + step.x, y: cell.y + step.y };
}

function keyOf({ x, y }) {
  return `${x},${y}`;
}
