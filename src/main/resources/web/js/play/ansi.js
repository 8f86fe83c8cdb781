// Text with ANSI colour codes, as text nodes and styled spans.

import { element } from "../dom.js";

const COLOUR_CODE = /\x1b\[([\d;]*)m/;

const SWITCHES = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { inverse: true },
  9: { strike: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  24: { underline: false },
  27: { inverse: false },
  29: { strike: false },
  39: { foreground: undefined },
  49: { background: undefined },
};

export function plainText(text) {
  return text.replace(new RegExp(COLOUR_CODE, "g"), "");
}

/** Remembers the style in force, which carries from one piece of text to the next. */
export class Painter {
  #style = {};

  paint(text) {
    const nodes = [];
    // Splitting on a pattern with a group leaves the codes at the odd places.
    text.split(COLOUR_CODE).forEach((piece, place) => {
      if (place % 2 === 1) {
        this.#apply(piece.split(";").map(Number));
      } else if (piece) {
        nodes.push(Object.values(this.#style).some(Boolean) ? span(piece, this.#style) : piece);
      }
    });
    return nodes;
  }

  #apply(codes) {
    while (codes.length > 0) {
      const code = codes.shift();
      if (code === 0) {
        this.#style = {};
      } else if (code in SWITCHES) {
        Object.assign(this.#style, SWITCHES[code]);
      } else if ((code >= 30 && code <= 38) || (code >= 90 && code <= 97)) {
        this.#style.foreground = colour(code, codes);
      } else if ((code >= 40 && code <= 48) || (code >= 100 && code <= 107)) {
        this.#style.background = colour(code, codes);
      }
    }
  }
}

/** The colour that a code names, taking from `following` the numbers that belong to it. */
function colour(code, following) {
  if (code % 10 !== 8) {
    return paletteColour((code % 10) + (code >= 90 ? 8 : 0));
  }
  const isIndexed = following.shift() === 5;
  return isIndexed ? paletteColour(following.shift()) : `rgb(${following.splice(0, 3).join(" ")})`;
}

/** The 256-colour palette: sixteen named colours, a 6 x 6 x 6 cube, then 24 greys. */
function paletteColour(index) {
  if (index < 16) {
    return `var(--ansi-${index})`;
  }
  if (index >= 232) {
    const grey = 8 + 10 * (index - 232);
    return `rgb(${grey} ${grey} ${grey})`;
  }
  const steps = [36, 6, 1].map((weight) => Math.floor((index - 16) / weight) % 6);
  return `rgb(${steps.map((step) => (step === 0 ? 0 : 55 + 40 * step)).join(" ")})`;
}

function span(text, style) {
  let { foreground, background } = style;
  if (style.inverse) {
    [foreground, background] = [background ?? "var(--night)", foreground ?? "var(--snow)"];
  }
  // The palette is pale, so plain text on one of its colours must be dark.
  foreground ??= background?.startsWith("var") ? "var(--night)" : undefined;
  foreground ??= style.bold ? "var(--ansi-14)" : "";
  const made = element("span", {}, text);
  Object.assign(made.style, {
    color: foreground,
    backgroundColor: background ?? "",
    fontWeight: style.bold ? "bold" : "",
    fontStyle: style.italic ? "italic" : "",
    opacity: style.dim ? "0.7" : "",
    textDecoration: `${style.underline ? "underline" : ""} ${style.strike ? "line-through" : ""}`,
  });
  return made;
}
