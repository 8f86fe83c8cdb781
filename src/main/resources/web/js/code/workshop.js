// The Code view. It joins the lists, the editor and its tools, which call on it to go from one
// piece of code to another.

import { accountStore } from "../account-store.js";
import { byId } from "../dom.js";
import { Analysis } from "./analysis.js";
import { showHistory } from "./change-history.js";
import { usesOf } from "./code-search.js";
import { offerCompletions } from "./completion.js";
import { Definitions } from "./definitions.js";
import { Desk, lastShown } from "./desk.js";
import { loadEditor } from "./editor.js";
import { Finder } from "./finder.js";
import { followWorld } from "./follow-world.js";
import { buildLayout, showPane } from "./layout.js";
import { MemberList } from "./member-list.js";
import { MemberTools } from "./member-tools.js";
import { attempt, report } from "./outcome.js";
import { Requests } from "./requests.js";
import { linkTracebacks } from "./traceback-links.js";

const NEW_MEMBERS = `verb "wave" = wave_cmd;

// Usage: wave <this>
method wave_cmd
  if (!this.match(dobj))
    return 1;
  endif
  player.tell($"You wave {this.the_name}.");
  return 0;
endmethod
`;

export class Workshop {
  #connection;
  #requests;
  #showView;
  #starting;
  #finder;
  #members;
  #desk;
  #tools;
  #isProgrammer = false;

  constructor(connection, showView) {
    this.#connection = connection;
    this.#requests = new Requests(connection);
    this.#showView = showView;
    buildLayout();
    connection.on("Code.Open", (opening) => this.#inView(() => this.#openForCommand(opening)));
    connection.on("Web.Edit", (edit) => this.#inView(() => this.#desk.openUpload(edit)));
    connection.on("Code.Access", ({ programmer }) => {
      if (programmer && !this.#isProgrammer) {
        this.#isProgrammer = true;
        linkTracebacks((...place) => this.#inView(() => this.visitLine(...place)));
        this.#resume();
      }
    });
  }

  enter() {
    return this.#inView(() => {});
  }

  /** Brings all that is shown up to date. Anyone but a programmer has only texts to upload. */
  async refresh() {
    if (this.#isProgrammer) {
      await Promise.all([this.#finder.refresh(), this.#members.refresh(), this.#desk.refresh()]);
    }
  }

  /** Lists an object's members. If it is refused, no other's code is left to pass for its own. */
  async choose(num) {
    this.#members.chosen = num;
    const refusal = await this.#members.refresh();
    if (refusal) {
      this.#desk.clear();
      report("bad", refusal);
    }
    showPane("browser");
  }

  /** `options` are those of Desk.openMembers. */
  open(object, member, options) {
    return this.#desk.openMembers(object, [member], options);
  }

  addTo(object) {
    return this.#desk.openMembers(object, [], { template: NEW_MEMBERS });
  }

  /** Opens a member, and lists the others of its object. */
  async visit(object, member, options) {
    await this.open(object, member, options);
    await this.listMembers(object);
  }

  async listMembers(object) {
    this.#members.chosen = object.num;
    await this.#members.refresh();
  }

  /** Goes to a line of a method or state. The object is named by its number or its label. */
  async visitLine(named, routine, line) {
    const object = await this.#requests.ask("Code.Members", { object: named });
    const kind = object.members.state.includes(routine) ? "state" : "method";
    await this.visit(object, `${kind} ${routine}`, { at: { line } });
  }

  showHistory(object, name) {
    return showHistory(this.#requests, this, object, name);
  }

  usesOf(object, member) {
    return usesOf(this.#requests, this, object, member);
  }

  /** Marks what is chosen, open or unsaved, and offers the tools that fit. */
  updateMarks() {
    const { current, drafts } = this.#desk;
    const unsaved = drafts.unsaved.map((draft) => draft.key);
    for (const choice of byId("browser").querySelectorAll("[data-object]")) {
      choice.setAttribute("aria-current", Number(choice.dataset.object) === this.#members.chosen);
    }
    for (const choice of byId("members").querySelectorAll("[data-draft]")) {
      choice.setAttribute("aria-current", choice.dataset.draft === current?.key);
      choice.classList.toggle("unsaved", unsaved.includes(choice.dataset.draft));
    }
    this.#tools.offerFor(current);
  }

  /** After a reload in this view, goes back to the code that she had before her. */
  #resume() {
    const shown = lastShown();
    if (accountStore.get("view") === "code") {
      this.#inView(async () => {
        if (shown) {
          await this.#desk.openMembers(shown.object, shown.members);
          await this.listMembers(shown.object);
        }
      });
    }
  }

  /** Shows the view, and does some work in it once it is ready. */
  #inView(work) {
    this.#showView();
    return attempt(async () => {
      await (this.#starting ??= this.#start());
      await work();
      await this.refresh();
    });
  }

  async #start() {
    const editor = await loadEditor();
    this.#finder = new Finder(this.#requests, this);
    this.#members = new MemberList(this.#requests, this);
    this.#desk = new Desk(this.#requests, editor, this);
    this.#tools = new MemberTools(this.#requests, this, this.#desk);
    const analysis = new Analysis(this.#requests, this.#desk);
    analysis.checkWhileTyping(editor);
    offerCompletions(editor, analysis);
    new Definitions(editor, analysis, this);
    accountStore.onOpen(() => this.#desk.restore());
    followWorld(this.#connection, () => this.refresh());
    byId("workshop").addEventListener("keydown", saveOnShortcut);
    // Closing the tab may end her session, and take the stored drafts with it.
    window.addEventListener("beforeunload", (event) => {
      if (this.#connection.isLoggedIn && this.#desk.drafts.unsaved.length > 0) {
        event.preventDefault();
      }
    });
  }

  #openForCommand({ object, kind, name, template }) {
    if (!kind) {
      return this.choose(object.num);
    }
    const isNew = kind === "new";
    return this.visit(object, `${isNew ? "method" : kind} ${name}`, isNew ? { template } : {});
  }
}

function saveOnShortcut(event) {
  if (event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    byId("save").click();
  }
}
