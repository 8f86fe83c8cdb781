// Earlier commands, for the Up and Down keys. They are held in memory only.

const MAX_COMMANDS = 500;

export class History {
  #commands = [];
  #position = 0;
  #draft = "";

  add(command) {
    if (command.trim() && command !== this.#commands.at(-1)) {
      this.#commands = [...this.#commands, command].slice(-MAX_COMMANDS);
    }
    this.rewind();
  }

  rewind() {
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
