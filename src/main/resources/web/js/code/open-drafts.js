// The drafts that are open, each with a tab. Those with changes are also stored.

import { byId, element } from "../dom.js";
import { redraw } from "./choices.js";
import { MemberDraft, UploadDraft } from "./draft.js";
import { forgetDraft, storeDraft, storedDrafts } from "./draft-store.js";
import { action } from "./outcome.js";

/** Past this many tabs without changes, the oldest closes. */
const MAX_SAVED_TABS = 6;

export class OpenDrafts {
  /** True while the browser has no room to store the latest change. */
  isStorageFull = false;
  #drafts = [];
  /** A draft's own key changes when a save renames it, so it is stored under one that does not. */
  #storedAs = new WeakMap();
  #drawn = [];
  #editor;
  #onChange;

  constructor(editor, onChange) {
    this.#editor = editor;
    this.#onChange = onChange;
  }

  restore(requests) {
    for (const [storedAs, { text, ...stored }] of storedDrafts()) {
      const draft = stored.upload
        ? new UploadDraft(requests, stored)
        : new MemberDraft(requests, stored.object, stored.members);
      this.giveText(draft, text);
      this.add(Object.assign(draft, stored));
      this.#storedAs.set(draft, storedAs);
    }
  }

  get unsaved() {
    return this.#drafts.filter((draft) => draft.isUnsaved);
  }

  get last() {
    return this.#drafts.at(-1) ?? null;
  }

  find(key) {
    return this.#drafts.findLast((draft) => draft.key === key);
  }

  giveText(draft, text) {
    draft.buffer = this.#editor.newBuffer(text);
    draft.savedText = text;
  }

  add(draft) {
    const saved = this.#drafts.filter((each) => !each.isUnsaved);
    saved.slice(0, 1 - MAX_SAVED_TABS).forEach((each) => this.remove(each));
    this.#drafts.push(draft);
    draft.buffer.on("change", () => {
      this.store(draft);
      this.#onChange(draft);
    });
  }

  remove(draft) {
    this.#drafts = this.#drafts.filter((each) => each !== draft);
    this.#forget(draft);
  }

  /** Closes the other tabs that are named for a draft's member, unless they have changes. */
  closeTwinsOf(draft) {
    const isTwin = ({ key }) =>
      key === draft.key || (draft.member && key.startsWith(`${draft.key}|`));
    this.#drafts
      .filter((each) => each !== draft && isTwin(each) && !each.isUnsaved)
      .forEach((each) => this.remove(each));
  }

  store(draft) {
    if (draft.isUnsaved) {
      this.#storedAs.set(draft, this.#storedAs.get(draft) ?? `${draft.key} ${Date.now()}`);
      this.isStorageFull = !storeDraft(this.#storedAs.get(draft), draft);
    } else {
      this.#forget(draft);
    }
  }

  /** Draws only what differs from the last time, since new tabs would lose a click under way. */
  drawTabs(current, choose) {
    const state = [current, ...this.#drafts.flatMap((each) => [each, each.title, each.isUnsaved])];
    if (state.length === this.#drawn.length && state.every((part, i) => part === this.#drawn[i])) {
      return;
    }
    this.#drawn = state;
    const tabs = this.#drafts.map((draft) => {
      const mark = element("span", { role: "img", "aria-label": "unsaved" }, " •");
      const tab = action(() => choose(draft), draft.title, draft.isUnsaved ? mark : "");
      tab.setAttribute("aria-current", draft === current);
      return tab;
    });
    redraw(byId("open-drafts"), ...tabs);
    tabs[this.#drafts.indexOf(current)]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #forget(draft) {
    if (this.#storedAs.has(draft)) {
      forgetDraft(this.#storedAs.get(draft));
      this.#storedAs.delete(draft);
    }
  }
}
