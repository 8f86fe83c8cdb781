// Joins the parts of the client to the connection, and to each other.

import { accountStore } from "./account-store.js";
import { Connection } from "./connection.js";
import { Workshop } from "./code/workshop.js";
import { byId } from "./dom.js";
import { LoginForm } from "./login/login-form.js";
import { Session } from "./login/session.js";
import { isTap } from "./play/clicks.js";
import { CommandLine } from "./play/command-line.js";
import { showGauges } from "./play/gauges.js";
import { keepFresh } from "./play/refresh.js";
import { Surroundings } from "./play/surroundings.js";
import { Transcript } from "./play/transcript.js";
import { showStatus } from "./status.js";
import { markHiddenTab } from "./tab-title.js";

const connection = new Connection();
const session = new Session(connection);
const transcript = new Transcript();
const commandLine = new CommandLine(connection, session, transcript);
const workshop = new Workshop(connection, () => showView("code"));
new Surroundings(connection, commandLine);

let reportedSize = null;

function showView(view) {
  document.body.dataset.view = view;
  accountStore.set("view", view);
  for (const choice of document.querySelectorAll("header nav button")) {
    choice.setAttribute("aria-pressed", choice.value === view);
  }
  commandLine.fitHeight();
}

function reportSize() {
  const size = transcript.measure();
  if (size && JSON.stringify(size) !== reportedSize) {
    reportedSize = JSON.stringify(size);
    connection.sendGmcp("Web.Size", size);
  }
}

connection.on("Web.Session.Open", () => {
  reportedSize = null;
  reportSize();
});
connection.on("text", (text) => connection.isLoggedIn && transcript.write(text));
connection.on("Code.Access", ({ programmer }) => (byId("view-code").hidden = !programmer));

byId("view-play").addEventListener("click", (event) => {
  showView("play");
  if (!isTap(event)) {
    commandLine.focus();
  }
});
byId("view-around").addEventListener("click", () => showView("around"));
byId("view-things").addEventListener("click", () => showView("things"));
byId("log-out").addEventListener("click", () => session.logOut());
byId("view-code").addEventListener("click", () => workshop.enter());
byId("reconnect").addEventListener("click", () => {
  session.reconnect();
  commandLine.focus();
});

// Typing goes to the command line from anywhere that has no use for letters.
document.addEventListener("keydown", (event) => {
  const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isLetter && !event.target.closest("input, textarea, #workshop")) {
    commandLine.focus();
  }
});

// The game takes the forms' place at the first login of this page.
accountStore.onOpen(() => {
  document.body.dataset.screen = "game";
  commandLine.fitHeight();
  commandLine.focus();
});

keepFresh(connection);
showGauges(connection);
showStatus(connection, session, transcript);
markHiddenTab(connection, session);
transcript.onResize(reportSize);
document.body.dataset.screen = session.exists ? "game" : "login";
new LoginForm(connection, session);
connection.open();
