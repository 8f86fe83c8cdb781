// The world's latest prompt, shown in the command box and not in the text, where it would be
// repeated after every line.

import { byId } from "../dom.js";
import { Painter, plainText } from "./ansi.js";

export class Prompt {
  #label = byId("prompt");
  #text = "";
  #isAnswered = false;

  constructor(connection, transcript) {
    connection.on(
      "Web.Prompt",
      () => connection.isLoggedIn && this.#show(transcript.takeOpenLine()),
    );
    // An answered prompt stays until the reply is in, since the same one usually follows.
    connection.on("Core.Ping", () => this.#isAnswered && this.#show(""));
    connection.on("close", () => this.#show(""));
  }

  /** Gives the text of the prompt that a line is about to answer, or "". */
  answer() {
    const text = this.#isAnswered ? "" : plainText(this.#text);
    this.#isAnswered = true;
    return text;
  }

  #show(text) {
    this.#isAnswered = false;
    if (text !== this.#text) {
      this.#text = text;
      this.#label.replaceChildren(...new Painter().paint(text.trimEnd()));
    }
  }
}
