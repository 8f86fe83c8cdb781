// What an exit's name says about where it leads. x runs east and y south, as on the screen.

const DIRECTIONS = [
  { names: ["north", "n"], arrow: "↑", x: 0, y: -1, onCompass: true },
  { names: ["northeast", "ne"], arrow: "↗\ufe0e", x: 1, y: -1, onCompass: true },
  { names: ["east", "e"], arrow: "→", x: 1, y: 0, onCompass: true },
  { names: ["southeast", "se"], arrow: "↘\ufe0e", x: 1, y: 1, onCompass: true },
  { names: ["south", "s"], arrow: "↓", x: 0, y: 1, onCompass: true },
  { names: ["southwest", "sw"], arrow: "↙\ufe0e", x: -1, y: 1, onCompass: true },
  { names: ["west", "w"], arrow: "←", x: -1, y: 0, onCompass: true },
  { names: ["northwest", "nw"], arrow: "↖\ufe0e", x: -1, y: -1, onCompass: true },
  { names: ["up", "u"], arrow: "▴", x: 1, y: -1 },
  { names: ["down", "d"], arrow: "▾", x: -1, y: 1 },
];

const ELSEWHERE = { arrow: "◦", x: 1, y: 1 };

export function directionOf(exitName) {
  return DIRECTIONS.find(({ names }) => names.includes(exitName.toLowerCase())) ?? ELSEWHERE;
}
