// Char.Vitals as gauges. A figure with a maximum, such as "hp" with "maxhp", is a bar, and any
// other is shown as it is.

import { accountStore } from "../account-store.js";
import { autosave } from "../autosave.js";
import { byId, element } from "../dom.js";

const MAX_FIGURES = 24;
const MAX_GAUGES = 8;
const LOW = 0.25;

export function showGauges(connection) {
  let vitals = new Map();
  const changed = autosave("vitals", () => [...vitals]);

  accountStore.onOpen(() => {
    vitals = new Map(accountStore.get("vitals"));
    draw(vitals);
  });
  // A message may have only the figures that changed, and many worlds send numbers as strings.
  connection.on("Char.Vitals", (update) => {
    for (const [name, value] of Object.entries(update?.constructor === Object ? update : {})) {
      const key = name.toLowerCase();
      if (/^-?\d+(\.\d+)?$/.test(value) && (vitals.has(key) || vitals.size < MAX_FIGURES)) {
        vitals.set(key, Number(value));
      }
    }
    changed();
    draw(vitals);
  });
}

function draw(vitals) {
  const maximumOf = (name) =>
    [`max${name}`, `max_${name}`, `${name}max`, `${name}_max`].find((key) => vitals.has(key));
  const maxima = [...vitals.keys()].map(maximumOf);
  const gauges = [...vitals]
    .filter(([name]) => !maxima.includes(name))
    .slice(0, MAX_GAUGES)
    .map(([name, value]) => gauge(name, value, vitals.get(maximumOf(name))));
  byId("gauges").replaceChildren(...gauges);
}

function gauge(name, value, maximum) {
  const label = element("span", { class: "eyebrow" }, name);
  if (!(maximum > 0)) {
    return element("div", { class: "figure" }, label, `${value}`);
  }
  const bar = element("meter", {
    value,
    max: maximum,
    low: LOW * maximum,
    optimum: maximum,
    "aria-label": name,
  });
  return element("div", { class: "gauge" }, label, bar, `${value}/${maximum}`);
}
