// The game's text. It follows new lines unless the reader has scrolled back.

import { byId, element } from "../dom.js";
import { Painter } from "./ansi.js";

const MAX_LINES = 5000;
const NEAR_THE_END_PX = 40;
const RULER_COLUMNS = 100;

export class Transcript {
  #log = byId("transcript");
  #latest = byId("latest");
  #painter = new Painter();
  #unfinishedLine = null;
  #following = true;
  #lastScrollTop = 0;
  #scrollIsDue = false;

  constructor() {
    this.#log.addEventListener("scroll", () => this.#scrolled());
    this.#latest.addEventListener("click", () => this.#follow());
  }

  /** Adds text from the server. Without a final line end, as in a prompt, the line stays open. */
  write(text) {
    for (const piece of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const line = this.#unfinishedLine ?? this.#addLine({});
      for (const node of this.#painter.paint(piece.replace("\n", ""))) {
        line.append(node);
      }
      this.#unfinishedLine = piece.endsWith("\n") ? null : line;
    }
    this.#keepUp();
  }

  /** Ends the line of a prompt, so that what she overhears next starts on its own. */
  endPrompt() {
    this.#unfinishedLine = null;
  }

  /** Shows what the player typed. A screen reader has just spoken it, and need not again. */
  echo(command) {
    this.#addLine({ class: "typed", "aria-live": "off" }).append(`› ${command}`);
    this.#follow();
  }

  /** Ends a prompt whose answer is not to be shown. */
  endLine() {
    this.#unfinishedLine = null;
    this.#follow();
  }

  /** Shows a word from the client itself, which world text cannot imitate. */
  notice(text) {
    this.#painter = new Painter();
    this.#addLine({ class: "notice" }).append(text);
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
