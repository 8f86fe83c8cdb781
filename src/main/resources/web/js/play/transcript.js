// The game's text. It follows new lines unless the reader has scrolled back.

import { accountStore } from "../account-store.js";
import { autosave } from "../autosave.js";
import { byId, element } from "../dom.js";
import { Painter } from "./ansi.js";

const MAX_LINES = 5000;
const MAX_STORED = { lines: 1000, lineLength: 2000 };
const NEAR_THE_END_PX = 40;
const RULER_COLUMNS = 100;

export class Transcript {
  #log = byId("transcript");
  #latest = byId("latest");
  #painter = new Painter();
  #unfinishedLine = null;
  #unconfirmed = [];
  #changed = autosave("transcript", () => this.#latestLines());

  /** The text of each line as it came, with its colour codes. */
  #sources = new WeakMap();

  #following = true;
  #lastScrollTop = 0;
  #scrollIsDue = false;

  constructor() {
    this.#log.addEventListener("scroll", () => this.#scrolled());
    this.#latest.addEventListener("click", () => this.#follow());
    accountStore.onOpen(() => this.#restore(accountStore.get("transcript") ?? []));
  }

  /** Adds text from the server. Without a final line end, as in a prompt, the line stays open. */
  write(text) {
    for (const piece of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const line = this.#unfinishedLine ?? this.#addLine({});
      this.#append(line, piece.replace("\n", ""));
      this.#unfinishedLine = piece.endsWith("\n") ? null : line;
    }
    this.#keepUp();
  }

  /** Removes the line that has not ended, and gives its text with its colour codes. */
  takeOpenLine() {
    const line = this.#unfinishedLine;
    this.#unfinishedLine = null;
    line?.remove();
    return this.#sources.get(line) ?? "";
  }

  /** Shows what the player typed. A screen reader has just spoken it, and need not again. */
  echo(command, prompt) {
    const line = this.#addLine({ class: "typed unconfirmed", "aria-live": "off" });
    this.#append(line, `${prompt.trimEnd() || "›"} ${command}`, new Painter());
    this.#unconfirmed.push(line);
    this.#follow();
  }

  /** Marks all that was typed as having reached the server. */
  confirmSent() {
    this.#settleUnconfirmed("typed");
  }

  markUnconfirmedAsLost() {
    this.#settleUnconfirmed("typed lost");
  }

  /** Shows a word from the client itself, which world text cannot imitate. */
  notice(text) {
    this.#painter = new Painter();
    this.#append(this.#addLine({ class: "notice" }), text);
    this.#keepUp();
  }

  scrollPages(pages) {
    this.#log.scrollBy(0, pages * this.#log.clientHeight * 0.9);
  }

  onResize(listener) {
    new ResizeObserver(() => {
      this.#keepUp();
      listener();
    }).observe(this.#log);
  }

  /** The size in characters, or null while another view hides the text. */
  measure() {
    if (this.#log.clientWidth === 0) {
      return null;
    }
    const ruler = element(
      "div",
      { class: "ruler", "aria-hidden": true },
      "0".repeat(RULER_COLUMNS),
    );
    this.#log.append(ruler);
    const { width, height } = ruler.getBoundingClientRect();
    ruler.remove();
    const usable = this.#log.clientWidth - 2 * parseFloat(getComputedStyle(this.#log).paddingLeft);
    return {
      width: Math.floor((usable / width) * RULER_COLUMNS),
      height: Math.floor(this.#log.clientHeight / height),
    };
  }

  #latestLines() {
    return [...this.#log.children].slice(-MAX_STORED.lines).map((line) => ({
      kind: line.className.replace(" unconfirmed", ""),
      text: this.#sources.get(line).slice(0, MAX_STORED.lineLength),
    }));
  }

  /** Old lines are not news, so a screen reader is spared them. */
  #restore(lines) {
    this.#log.replaceChildren();
    for (const { kind, text } of lines) {
      this.#append(this.#addLine({ class: kind, "aria-live": "off" }), text);
    }
    this.#painter = new Painter();
    this.#follow();
  }

  #settleUnconfirmed(kind) {
    this.#unconfirmed.splice(0).forEach((line) => (line.className = kind));
  }

  #append(line, text, painter = this.#painter) {
    painter.paint(text).forEach((node) => line.append(node));
    this.#sources.set(line, (this.#sources.get(line) ?? "") + text);
    this.#changed();
  }

  #addLine(attributes) {
    this.#unfinishedLine = null;
    if (this.#log.childNodes.length >= MAX_LINES) {
      this.#log.firstChild.remove();
    }
    this.#latest.hidden = this.#following;
    return this.#log.appendChild(element("div", attributes));
  }

  #scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.#log;
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX) {
      this.#following = true;
      this.#latest.hidden = true;
    } else if (scrollTop < this.#lastScrollTop && !this.#scrollIsDue) {
      this.#following = false;
    }
    this.#lastScrollTop = scrollTop;
  }

  #follow() {
    this.#following = true;
    this.#keepUp();
  }

  /** Scrolls once a frame, since each scroll lays the page out. */
  #keepUp() {
    if (this.#following && !this.#scrollIsDue) {
      this.#scrollIsDue = true;
      requestAnimationFrame(() => {
        this.#scrollIsDue = false;
        this.#log.scrollTop = this.#log.scrollHeight;
      });
    }
  }
}
