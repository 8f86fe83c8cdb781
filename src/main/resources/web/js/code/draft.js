// The texts that the editor holds. Each kind knows where its text comes from, how to send it back,
// and what of it must be stored to last across a reload.

import { Refusal } from "./requests.js";

/** A member is named by its kind and then its name, as in "method ring". */
export const kindOf = (member) => member.slice(0, member.indexOf(" "));
export const nameOf = (member) => member.slice(member.indexOf(" ") + 1);

export function draftKey(object, members) {
  return [object.num, ...members].join("|").toLowerCase();
}

class Draft {
  /** The editor's own copy of the text, with its cursor and its undo history. */
  buffer;
  savedText = "";
  /** Why it cannot be saved, or "". */
  refusal = "";
  isOutdated = false;

  get text() {
    return this.buffer.getValue();
  }

  get isUnsaved() {
    return this.text !== this.savedText;
  }

  /** Replaces the text in a way that undo can reverse. */
  reset(text) {
    this.savedText = text;
    if (this.text !== text) {
      const cursor = this.buffer.selection.getCursor();
      this.buffer.doc.setValue(text);
      this.buffer.selection.moveTo(cursor.row, cursor.column);
    }
  }
}

/** Some members of an object: usually one, and none while they are yet to be added. */
export class MemberDraft extends Draft {
  /** The text as it was opened or last saved. The world takes only what differs from it. */
  base = "";
  /** The world's text of each member at that time, or "" for one that it lacked. */
  seen;
  /** The child through which she came to an inherited member, if she could override it there. */
  heir = null;
  #requests;
  #timesSynced = 0;

  constructor(requests, { num, label }, members) {
    super();
    this.#requests = requests;
    this.object = { num, label };
    this.members = members;
    this.seen = members.map(() => "");
  }

  get key() {
    return draftKey(this.object, this.members);
  }

  get title() {
    const [first, ...others] = this.members;
    if (!first) {
      return `New in ${this.object.label}`;
    }
    const joint = kindOf(first) === "verb" ? " verb " : ".";
    return this.object.label + joint + nameOf(first) + (others.length ? ` +${others.length}` : "");
  }

  /** The member, if the draft is of just one and the world has it. */
  get member() {
    return this.members.length === 1 && this.seen[0] ? this.members[0] : null;
  }

  toJSON() {
    const { object, members, base, seen, savedText, text } = this;
    return { object, members, base, seen, savedText, text };
  }

  /**
   * Catches up with the world, as far as that loses none of her changes. Throws a Refusal if it
   * has none and there is nothing left to show.
   */
  async follow() {
    const timesSynced = this.#timesSynced;
    const texts = await this.#read().catch((failure) => this.#keepDespite(failure));
    if (timesSynced !== this.#timesSynced) {
      return; // The answer is older than a save.
    }
    const changed = this.members.filter((member, i) => texts[i] !== this.seen[i]);
    // Play changes variables all the time, which matters only to a draft of one variable alone.
    const isAlone = this.members.length === 1;
    const isOutdated = changed.some((member) => isAlone || kindOf(member) !== "variable");
    this.isOutdated = isOutdated && this.isUnsaved;
    if (isOutdated && !this.isUnsaved) {
      if (!texts.some(Boolean)) {
        throw new Refusal(`${this.title} has been removed.`);
      }
      this.#take(texts);
    }
  }

  /** Resolves to the reply. `overwrite` lists the conflicts to overrule. */
  async save(overwrite) {
    const { text, base } = this;
    const request = { object: this.object.num, text, base, overwrite };
    const outcome = await this.#requests.ask("Code.Save", request);
    if (outcome.saved) {
      this.#timesSynced++;
      this.members = outcome.members;
      this.base = this.savedText = text;
      this.isOutdated = false;
      // The world lists a member in its own layout, which must not pass for someone's change.
      this.seen = await this.#read().catch(() => this.members.map(() => ""));
      this.#timesSynced++;
    }
    return outcome;
  }

  async #read() {
    const request = { object: this.object.num, members: this.members };
    const { texts, label, refusal } = await this.#requests.ask("Code.Texts", request);
    this.object.label = label;
    this.refusal = refusal;
    return texts;
  }

  #keepDespite(failure) {
    if (!(failure instanceof Refusal && this.isUnsaved)) {
      throw failure;
    }
    this.refusal = failure.message;
    return this.seen;
  }

  #take(texts) {
    this.seen = texts;
    this.base = texts.filter(Boolean).join("\n\n");
    this.reset(this.base);
  }
}

/** A text that a command such as @edit sent, which goes back by the MOO local-edit convention. */
export class UploadDraft extends Draft {
  #requests;

  constructor(requests, { title, upload }) {
    super();
    this.#requests = requests;
    this.upload = upload;
    this.key = `upload ${title}`;
    this.title = title;
  }

  toJSON() {
    const { title, upload, savedText, text } = this;
    return { title, upload, savedText, text };
  }

  async follow() {}

  send() {
    const lines = this.text.replace(/\n$/, "").replace(/^\./gm, "..").split("\n");
    this.#requests.type([this.upload, ...lines, "."]);
    this.savedText = this.text;
  }
}
