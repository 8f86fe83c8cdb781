// Earlier commands, for the Up and Down keys.

import { accountStore } from "../account-store.js";
import { autosave } from "../autosave.js";

const MAX_COMMANDS = 500;

// A long paste would fill the browser's storage, which drafts of code need more.
const MAX_STORED_LENGTH = 1000;

export class History {
  #commands = [];
  #position = 0;
  #draft = "";
  #changed = autosave("history", () =>
    this.#commands.filter((command) => command.length <= MAX_STORED_LENGTH),
  );

  constructor() {
    accountStore.onOpen(() => {
      this.#commands = accountStore.get("history") ?? [];
      this.#position = this.#commands.length;
    });
  }

  add(command) {
    if (command.trim() && command !== this.#commands.at(-1)) {
      this.#commands = [...this.#commands, command].slice(-MAX_COMMANDS);
      this.#changed();
    }
    this.#position = this.#commands.length;
  }

  /** The text one step back (-1) or forward (1). Past the newest lies what was being typed. */
  step(direction, shown) {
    const position = this.#position + direction;
    if (position < 0 || position > this.#commands.length) {
      return shown;
    }
    if (this.#position === this.#commands.length) {
      this.#draft = shown;
    }
    this.#position = position;
    return this.#commands[position] ?? this.#draft;
  }
}
