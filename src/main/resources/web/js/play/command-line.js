// Where the player types. Whatever may hold a password is neither shown nor remembered: a line at
// a hidden prompt, and a command that takes a password.

import { accountStore } from "../account-store.js";
import { autosave } from "../autosave.js";
import { byId } from "../dom.js";
import { isSecondClick, isTap } from "./clicks.js";
import { History } from "./history.js";
import { Prompt } from "./prompt.js";
import { mayHoldPassword } from "./secrets.js";

export class CommandLine {
  #command = byId("command");
  #password = byId("password");
  #history = new History();
  #draftChanged = autosave("command", () =>
    this.#isSecret(this.#command.value) ? "" : this.#command.value,
  );
  #connection;
  #session;
  #transcript;
  #prompt;
  #isEnteringText = false;

  constructor(connection, session, transcript) {
    this.#connection = connection;
    this.#session = session;
    this.#transcript = transcript;
    this.#prompt = new Prompt(connection, transcript);
    byId("command-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    byId("abort").addEventListener("click", () => {
      this.#send("@abort");
      this.focus();
    });
    this.#command.addEventListener("keydown", (event) => this.#keyPressed(event));
    this.#command.addEventListener("input", () => this.#edited());
    window.addEventListener("resize", () => this.fitHeight());
    connection.on("Web.Hidden", (hidden) => connection.isLoggedIn && this.#hideTyping(hidden));
    connection.on("Web.Reading", (isReading) => this.#showEnteringText(isReading));
    connection.on("close", () => {
      this.#hideTyping(false);
      this.#showEnteringText(false);
    });
    accountStore.onOpen(() =>
      this.#setText(this.#command.value || (accountStore.get("command") ?? "")),
    );
  }

  /** Runs a command for a click. The world chose its text, so it is kept to one line. */
  run(command, click) {
    if (!isSecondClick(click) && this.#takesCommands) {
      this.#send(command.replace(/\s+/g, " "));
    }
    // A tap must not raise the phone's keyboard, and a key press keeps its place in a list.
    const wasPointer = click.detail > 0;
    if (!isTap(click) && (wasPointer || document.activeElement === document.body)) {
      this.focus();
    }
  }

  /** Puts the first words of a command in the box. What was there goes to the history. */
  start(words) {
    if (this.#takesCommands) {
      if (!this.#isSecret(this.#command.value)) {
        this.#history.add(this.#command.value);
      }
      this.#setText(`${words.replace(/\s+/g, " ")} `);
      this.focus();
    }
  }

  focus() {
    this.#field.focus();
  }

  /** Makes the box as tall as its text, however that wraps, up to the style sheet's limit. */
  fitHeight() {
    const { style } = this.#command;
    style.height = "";
    style.overflowY = "hidden"; // A scroll bar would narrow the lines while they are measured.
    if (this.#command.value && this.#command.scrollHeight > 0) {
      style.height = `${this.#command.scrollHeight}px`;
    }
    style.overflowY = "";
  }

  /** At a hidden prompt a command would be taken for the password, and in a letter for its text. */
  get #takesCommands() {
    return this.#connection.isLoggedIn && this.#password.hidden && !this.#isEnteringText;
  }

  get #field() {
    return this.#password.hidden ? this.#command : this.#password;
  }

  #isSecret(text) {
    return mayHoldPassword(text, this.#session.name);
  }

  #submit() {
    if (!this.#connection.isLoggedIn) {
      this.#session.reconnect(); // What was typed stays, to be sent when she chooses.
      return;
    }
    const text = this.#field.value.replace(/\n$/, "");
    const isSecret = this.#field === this.#password || this.#isSecret(text);
    try {
      this.#send(text, isSecret);
    } catch (refusal) {
      this.#transcript.notice(refusal.message);
      return;
    }
    this.#history.add(isSecret ? "" : text);
    this.#password.value = "";
    this.#setText("");
    this.focus();
  }

  #send(text, isSecret = false) {
    const lines = text.split("\n");
    this.#connection.sendLines(lines);
    (isSecret ? ["••••••"] : lines).forEach((line) =>
      this.#transcript.echo(line, this.#prompt.answer()),
    );
  }

  #keyPressed(event) {
    if (event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const { value, selectionStart, selectionEnd } = this.#command;
    if (event.key === "Enter") {
      this.#submit();
    } else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) {
      this.#setText(this.#history.step(-1, value));
    } else if (event.key === "ArrowDown" && !value.slice(selectionEnd).includes("\n")) {
      this.#setText(this.#history.step(1, value));
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      this.#transcript.scrollPages(event.key === "PageUp" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }

  #setText(text) {
    this.#command.value = text;
    this.#edited();
  }

  #edited() {
    this.fitHeight();
    this.#draftChanged();
  }

  #showEnteringText(isEntering) {
    this.#isEnteringText = isEntering;
    this.#command.placeholder = isEntering ? "Type your text" : "Type a command";
    this.#showWhatIsTaken();
  }

  #hideTyping(hidden) {
    if (hidden === !this.#password.hidden) {
      return;
    }
    const hadFocus = document.activeElement === this.#field;
    // A quick typist has begun her password before its prompt arrives.
    this.#password.value = hidden ? this.#command.value : "";
    this.#password.hidden = !hidden;
    this.#command.hidden = hidden;
    this.#setText("");
    this.#showWhatIsTaken();
    if (hadFocus) {
      this.focus();
    }
  }

  #showWhatIsTaken() {
    byId("entering").hidden = !this.#isEnteringText;
    document.body.classList.toggle("no-commands", this.#isEnteringText || !this.#password.hidden);
  }
}
