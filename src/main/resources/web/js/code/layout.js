// The elements of the Code view. On a narrow screen it shows one pane: the browser or the desk.

import { byId, element } from "../dom.js";

const TOOLS = {
  explain: "Explain",
  uses: "Uses",
  history: "History",
  rename: "Rename",
  delete: "Delete",
  override: "Override",
  reload: "Discard",
  "close-draft": "Close",
};

export function buildLayout() {
  // With a tabindex, a click on its background does not send her typing to the game.
  byId("workshop").tabIndex = -1;
  byId("workshop").replaceChildren(browser(), deskBar(), desk());
  byId("browse").addEventListener("click", () => {
    showPane("browser");
    byId("workshop").focus();
  });
  // If the window narrows, as when a phone is turned, the pane that she is using stays.
  for (const pane of ["browser", "desk"]) {
    byId(pane).addEventListener("focusin", () => showPane(pane));
  }
  showPane("browser");
}

export function showPane(pane) {
  byId("workshop").dataset.pane = pane;
}

function browser() {
  const search = element("input", {
    id: "object-search",
    type: "search",
    "aria-label": "Find an object, a method or a built-in",
    placeholder: "Object, method, built-in",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: false,
  });
  const lists = [group("objects", "Found"), group("members", "Members")];
  return element("div", { id: "browser" }, search, ...lists);
}

function deskBar() {
  const shortcut = { "aria-keyshortcuts": "Control+S Meta+S" };
  return element(
    "div",
    { id: "desk-bar" },
    control("browse", "Browse"),
    group("open-drafts", "Open texts"),
    control("save", "Save", { class: "primary", disabled: "", ...shortcut }),
  );
}

function desk() {
  const tools = Object.entries(TOOLS).map(([id, label]) => control(id, label, { hidden: "" }));
  return element(
    "div",
    { id: "desk" },
    group("desk-tools", "Tools", ...tools),
    element("p", { id: "draft-notice", role: "status" }),
    element("p", { id: "nothing-open" }, "Choose an object, and then one of its members."),
    element("div", { id: "editor", hidden: "" }),
    element("div", { id: "outcome", role: "status", tabindex: 0 }),
  );
}

function group(id, label, ...children) {
  return element("div", { id, role: "group", "aria-label": label }, ...children);
}

function control(id, label, attributes = {}) {
  return element("button", { id, type: "button", ...attributes }, label);
}
