// The buttons that act on the open member as a whole: uses, history, rename, delete and override.

import { byId, element } from "../dom.js";
import { kindOf, nameOf } from "./draft.js";
import { action, attempt, present, report } from "./outcome.js";
import { describeProblem } from "./save-report.js";

const PROTECTED_HEADING = /^[\w ]*\bprotected\b[\w ]* method /im;

export class MemberTools {
  #requests;
  #workshop;
  #desk;

  constructor(requests, workshop, desk) {
    this.#requests = requests;
    this.#workshop = workshop;
    this.#desk = desk;
    const tools = {
      uses: async (draft) => present(`Uses of ${draft.title}`, ...(await this.#uses(draft))),
      history: (draft) => workshop.showHistory(draft.object, historyName(draft)),
      rename: (draft) => this.#askForName(draft),
      delete: (draft) => this.#askToDelete(draft),
      override: (draft) => this.#override(draft),
    };
    for (const [id, use] of Object.entries(tools)) {
      byId(id).addEventListener("click", () => attempt(() => use(desk.current)));
    }
  }

  /** Shows the buttons that fit a draft, which may be null. */
  offerFor(draft) {
    const kind = draft?.member ? kindOf(draft.member) : "";
    const isHers = Boolean(draft?.object) && !draft.refusal;
    const isNamedInCode = kind !== "" && kind !== "verb";
    byId("uses").hidden = !isNamedInCode;
    byId("history").hidden = !isHers || kind === "variable";
    byId("rename").hidden = !isHers || !isNamedInCode;
    byId("delete").hidden = !isHers || !kind;
    byId("override").hidden = !isNamedInCode || !draft.heir;
    byId("override").textContent = `Override in ${draft?.heir?.label}`;
  }

  #uses({ object, member }) {
    return this.#workshop.usesOf(object, member);
  }

  async #askForName(draft) {
    if (draft.isUnsaved) {
      throw new Error("Save or discard your changes first.");
    }
    const name = element("input", { autocapitalize: "off", spellcheck: false, required: "" });
    name.value = nameOf(draft.member);
    const label = element("label", {}, "New name ", name);
    const submit = element("button", {}, "Rename it");
    const form = element("form", { class: "actions" }, label, submit, this.#cancelButton());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#rename(draft, name.value.trim()).catch((failure) => {
        report("bad", failure.message, form);
        name.focus();
      });
    });
    present(`Rename the ${draft.member} of ${draft.object.label}.`, form);
    name.focus();
    name.select();
  }

  async #rename(draft, name) {
    const { object, member } = draft;
    await this.#change("Code.Rename", draft, { name });
    await this.#workshop.open(object, `${kindOf(member)} ${name}`);
    report("good", `Renamed the ${member} to ${name}.`, ...(await this.#uses({ object, member })));
  }

  async #askToDelete(draft) {
    const { object, member } = draft;
    const remove = async () => {
      const { notes } = await this.#change("Code.Remove", draft, {});
      const uses = await this.#uses({ object, member });
      report("good", notes.join(" ") || "Nothing was removed.", ...uses);
    };
    const hasHistory = kindOf(member) !== "variable";
    const wayBack = hasHistory ? "History can bring it back." : "Its value will be lost.";
    present(
      `Delete the ${member} of ${object.label}? ${wayBack}`,
      element("div", { class: "actions" }, action(remove, "Delete it"), this.#cancelButton()),
      ...(await this.#uses(draft)),
    );
  }

  /** Asks for a change after which the draft's member is no more. */
  async #change(request, draft, fields) {
    const subject = { object: draft.object.num, member: draft.member };
    const outcome = await this.#requests.ask(request, { ...subject, ...fields });
    if (!outcome.saved) {
      throw new Error(`Not changed: ${outcome.diagnostics.map(describeProblem).join("; ")}.`);
    }
    this.#desk.close(draft);
    await this.#workshop.refresh();
    return outcome;
  }

  #override({ heir, member, savedText }) {
    // An override that left the word out would open a protected method to everyone.
    const modifier = PROTECTED_HEADING.test(savedText) ? "protected " : "";
    const passing = `${modifier}${member}\n  return pass(@args);\nendmethod`;
    const template = kindOf(member) === "method" ? passing : savedText;
    return this.#workshop.open(heir, member, { template });
  }

  #cancelButton() {
    return action(() => {
      report("", "Nothing is changed.");
      this.#desk.show(this.#desk.current);
    }, "Cancel");
  }
}

/** History knows a verb by its words alone, without its prepositions. */
function historyName({ member }) {
  return member ? nameOf(member).split(" : ")[0] : "";
}
