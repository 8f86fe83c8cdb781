// Asks the world's analysis about the open draft. The browser never resolves a name itself.

import { placeAt } from "./editor.js";

const TYPING_PAUSE_MS = 700;

export class Analysis {
  #requests;
  #desk;

  constructor(requests, desk) {
    this.#requests = requests;
    this.#desk = desk;
  }

  async completionsAt(position) {
    return (await this.#ask("Code.Complete", position))?.completions ?? [];
  }

  async definitionsAt(position) {
    return (await this.#ask("Code.Define", position))?.definitions ?? [];
  }

  /** Marks the mistakes in a text whenever her typing pauses. */
  checkWhileTyping(editor) {
    let timer;
    const check = async (draft) => {
      const { text, object, buffer } = draft;
      const { diagnostics } = await this.#requests.ask("Code.Check", { object: object.num, text });
      if (text === draft.text) {
        editor.markProblems(buffer, diagnostics);
      }
    };
    editor.view.on("change", () => {
      const draft = this.#desk.current;
      clearTimeout(timer);
      if (draft?.object && !draft.refusal) {
        // She did not ask for the check, so its failure is no news. A save reports in full.
        timer = setTimeout(() => check(draft).catch(() => {}), TYPING_PAUSE_MS);
      }
    });
  }

  /** A text that belongs to no object, such as a letter, is not analysed. */
  #ask(request, position) {
    const { object, text, buffer } = this.#desk.current ?? {};
    const cursor = object && { object: object.num, text, ...placeAt(buffer, position) };
    return cursor && this.#requests.ask(request, cursor);
  }
}
