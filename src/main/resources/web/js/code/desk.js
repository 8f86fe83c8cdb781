// The editor, and the draft that it shows: opening, saving, discarding and closing.

import { accountStore } from "../account-store.js";
import { autosave } from "../autosave.js";
import { byId } from "../dom.js";
import { draftKey, MemberDraft, UploadDraft } from "./draft.js";
import { showPane } from "./layout.js";
import { OpenDrafts } from "./open-drafts.js";
import { attempt, report } from "./outcome.js";
import { Refusal } from "./requests.js";
import { reportSave } from "./save-report.js";

const KEYS = "Ctrl+S saves, Ctrl+Space completes, F1 explains, and Esc leaves the editor.";
const SHOWN = "shown-members";

/** The `object` and `members` that the editor showed when the page was last open, if any. */
export function lastShown() {
  return accountStore.get(SHOWN);
}

export class Desk {
  current = null;
  drafts;
  #requests;
  #editor;
  #workshop;
  #isSaving = false;
  #rememberShown = autosave(SHOWN, () => {
    const { object, members = [] } = this.current ?? {};
    return members.length > 0 ? { object, members } : null;
  });

  constructor(requests, editor, workshop) {
    this.#requests = requests;
    this.#editor = editor;
    this.#workshop = workshop;
    this.drafts = new OpenDrafts(editor, () => this.#draw());
    const tools = {
      save: (draft) => this.#save(draft, []),
      reload: (draft) => this.discardChanges(draft),
      "close-draft": (draft) => this.#closeForAnother(draft),
    };
    for (const [id, use] of Object.entries(tools)) {
      byId(id).addEventListener("click", () => attempt(() => use(this.current)));
    }
  }

  /** Brings back the drafts that had changes when the page was last open. */
  restore() {
    this.drafts.restore(this.#requests);
    this.#setCurrent(this.drafts.last);
  }

  /** One that the object lacks starts from `template`. `at` is a line and a column to go to. */
  async openMembers(object, members, { template = "", heir = null, at } = {}) {
    const key = draftKey(object, members);
    let draft = this.drafts.find(key);
    if (draft) {
      await this.#follow(draft);
    } else {
      const fresh = await this.#read(object, members, template);
      // A double click asks twice, and the other answer may have come first.
      draft = this.drafts.find(key) ?? fresh;
      if (draft === fresh) {
        this.drafts.closeTwinsOf(draft);
        this.drafts.add(draft);
      }
    }
    draft.heir = heir;
    this.show(draft, at);
    if (!at) {
      report("", KEYS);
    }
  }

  async #read(object, members, template) {
    const draft = new MemberDraft(this.#requests, object, members);
    this.drafts.giveText(draft, template);
    await draft.follow();
    if (!draft.text) {
      throw new Refusal(`${draft.object.label} has no ${members[0]} of its own.`);
    }
    draft.buffer.getUndoManager().reset();
    return draft;
  }

  openUpload(edit) {
    let draft = new UploadDraft(this.#requests, edit);
    const earlier = this.drafts.find(draft.key);
    if (earlier?.isUnsaved) {
      draft = earlier;
    } else {
      this.drafts.remove(earlier);
      this.drafts.giveText(draft, edit.text);
      this.drafts.add(draft);
    }
    this.show(draft);
    report("", KEYS);
  }

  /** Shows a draft, or with null nothing, and takes the keyboard there. */
  show(draft, at) {
    showPane("desk");
    this.#setCurrent(draft);
    this.#editor.focus(at);
    if (!draft) {
      byId("outcome").focus();
    }
  }

  /** Catches up with changes made elsewhere, and leaves the keyboard where it is. */
  async refresh() {
    if (this.current && !this.#isSaving) {
      await this.#follow(this.current).catch((failure) => {
        if (!(failure instanceof Refusal)) {
          throw failure;
        }
        report("bad", failure.message);
      });
    }
  }

  async #follow(draft) {
    try {
      await draft.follow();
    } catch (failure) {
      if (failure instanceof Refusal) {
        this.close(draft);
      }
      throw failure;
    }
    this.#draw();
  }

  /** Takes the open draft off the screen. It keeps its tab. */
  clear() {
    this.#setCurrent(null);
  }

  close(draft) {
    this.drafts.remove(draft);
    this.#setCurrent(draft === this.current ? null : this.current);
  }

  async discardChanges(draft) {
    draft.reset(draft.savedText);
    await this.#follow(draft);
    this.show(draft);
    report("", "Loaded afresh. Ctrl+Z brings your changes back.");
  }

  async #closeForAnother(draft) {
    this.close(draft);
    await this.#switchTo(this.drafts.last);
  }

  async #switchTo(draft) {
    this.show(draft);
    report("", draft ? KEYS : "");
    await this.refresh();
    if (draft?.object) {
      await this.#workshop.listMembers(draft.heir ?? draft.object);
    }
  }

  async #save(draft, overwrite) {
    this.show(draft);
    if (draft instanceof UploadDraft) {
      draft.send();
      report("", `Sent with "${draft.upload}". The answer is in the game's text.`);
    } else if (!this.#isSaving) {
      await this.#saveMembers(draft, overwrite);
    }
    this.drafts.store(draft);
    this.#draw();
  }

  async #saveMembers(draft, overwrite) {
    report("", "Saving…");
    const memberBefore = draft.member;
    this.#isSaving = true;
    const outcome = await draft.save(overwrite).finally(() => (this.#isSaving = false));
    const conflicts = outcome.conflicts.map((conflict) => conflict.member);
    const saveOver = () => this.#save(draft, [...overwrite, ...conflicts]);
    this.#editor.markProblems(draft.buffer, outcome.diagnostics);
    this.drafts.closeTwinsOf(draft);
    await reportSave(this.#requests, this, draft, outcome, saveOver);
    if (outcome.saved && memberBefore && !draft.members.includes(memberBefore)) {
      byId("outcome").append(...(await this.#workshop.usesOf(draft.object, memberBefore)));
    }
    await this.#workshop.refresh();
  }

  #setCurrent(draft) {
    const hadFocus = byId("desk").contains(document.activeElement);
    this.current = draft;
    this.#editor.show(draft?.buffer);
    this.#draw();
    if (hadFocus && !draft) {
      byId("workshop").focus();
    }
  }

  #draw() {
    const draft = this.current;
    this.#editor.setWritable(Boolean(draft) && !draft.refusal);
    this.drafts.drawTabs(draft, (chosen) => this.#switchTo(chosen));
    byId("nothing-open").hidden = Boolean(draft);
    byId("save").disabled = !draft || Boolean(draft.refusal);
    byId("explain").hidden = !draft?.object;
    byId("reload").hidden = !draft?.isUnsaved;
    byId("close-draft").hidden = !draft || draft.isUnsaved;
    const notice = draft ? this.#noticeFor(draft) : "";
    // A screen reader would say the same notice again at each key.
    if (byId("draft-notice").textContent !== notice) {
      byId("draft-notice").textContent = notice;
    }
    this.#workshop.updateMarks();
    this.#rememberShown();
  }

  #noticeFor(draft) {
    if (draft.refusal) {
      return `Read only. ${draft.refusal}`;
    }
    if (draft.isUnsaved && this.drafts.isStorageFull) {
      return "The browser has no room to keep these changes, so a reload would lose them.";
    }
    return draft.isOutdated ? "This has changed in the world since you began to edit it." : "";
  }
}
