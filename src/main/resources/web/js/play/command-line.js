// Where the player types. Whatever may hold a password is neither shown nor remembered: a line at
// a hidden prompt, any line before she is logged in, and a command that takes a password.

import { byId } from "../dom.js";
import { History } from "./history.js";

const MAX_ROWS = 8;
const TAKES_A_PASSWORD = /^\s*(?:(?:co|conn?|connect|create)\s+\S+\s+\S|@(?:new)?pass)/im;

export class CommandLine {
  #command = byId("command");
  #password = byId("password");
  #history = new History();
  #connection;
  #transcript;

  constructor(connection, transcript) {
    this.#connection = connection;
    this.#transcript = transcript;
    byId("command-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#command.addEventListener("keydown", (event) => this.#keyPressed(event));
    this.#command.addEventListener("input", () => this.#fitRows());
    connection.on("Web.Hidden", (hidden) => this.#hideTyping(hidden));
    connection.on("close", () => this.#hideTyping(false));
  }

  /** Runs a command for a click. The world chose its text, so it is kept to one line. */
  run(command) {
    // At a hidden prompt, the command would be taken for the password.
    if (this.#connection.isOpen && this.#password.hidden) {
      const line = command.replace(/\s+/g, " ");
      this.#transcript.echo(line);
      this.#connection.sendLines([line]);
    }
  }

  focus() {
    this.#field.focus();
  }

  get #field() {
    return this.#password.hidden ? this.#command : this.#password;
  }

  #submit() {
    if (!this.#connection.isOpen) {
      this.#connection.open(); // What was typed stays, to be sent when she chooses.
      return;
    }
    const text = this.#field.value.replace(/\n$/, "");
    const lines = text.split("\n");
    try {
      this.#connection.sendLines(lines);
    } catch (refusal) {
      this.#transcript.notice(refusal.message);
      return;
    }
    const isHidden = this.#field === this.#password;
    if (isHidden || !this.#connection.isLoggedIn || TAKES_A_PASSWORD.test(text)) {
      this.#history.rewind();
      this.#transcript.endLine();
    } else {
      this.#history.add(text);
      lines.forEach((line) => this.#transcript.echo(line));
    }
    this.#field.value = "";
    this.#fitRows();
    this.focus();
  }

  #keyPressed(event) {
    if (event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const { value, selectionStart, selectionEnd } = this.#command;
    if (event.key === "Enter") {
      this.#submit();
    } else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) {
      this.#recall(-1);
    } else if (event.key === "ArrowDown" && !value.slice(selectionEnd).includes("\n")) {
      this.#recall(1);
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      this.#transcript.scrollPages(event.key === "PageUp" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }

  #recall(direction) {
    this.#command.value = this.#history.step(direction, this.#command.value);
    this.#fitRows();
  }

  #fitRows() {
    this.#command.rows = Math.min(this.#command.value.split("\n").length, MAX_ROWS);
  }

  #hideTyping(hidden) {
    if (hidden === !this.#password.hidden) {
      return;
    }
    const hadFocus = document.activeElement === this.#field;
    // A quick typist has begun her password before its prompt arrives.
    this.#password.value = hidden ? this.#command.value : "";
    this.#command.value = "";
    this.#password.hidden = !hidden;
    this.#command.hidden = hidden;
    if (hadFocus) {
      this.focus();
    }
  }
}
