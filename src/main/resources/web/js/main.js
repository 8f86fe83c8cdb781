// Joins the parts of the client to the connection, and to each other.

import { accountStore } from "./account-store.js";
import { Connection } from "./connection.js";
import { Workshop } from "./code/workshop.js";
import { byId } from "./dom.js";
import { CommandLine } from "./play/command-line.js";
import { keepFresh } from "./play/refresh.js";
import { Surroundings } from "./play/surroundings.js";
import { Transcript } from "./play/transcript.js";

const connection = new Connection();
const transcript = new Transcript();
const commandLine = new CommandLine(connection, transcript);
const workshop = new Workshop(connection, () => showView("code"));
new Surroundings(connection, (command) => commandLine.run(command));

let wasOpen = false;
let reportedSize = null;
let playerName = "";

function showView(view) {
  document.body.dataset.view = view;
  for (const choice of document.querySelectorAll("nav button")) {
    choice.setAttribute("aria-pressed", choice.value === view);
  }
}

function showStatus(text) {
  byId("status").textContent = text;
  byId("status").classList.toggle("online", connection.isOpen);
  byId("reconnect").hidden = connection.isOpen;
}

function reportSize() {
  const size = transcript.measure();
  if (size && JSON.stringify(size) !== reportedSize) {
    reportedSize = JSON.stringify(size);
    connection.sendGmcp("Web.Size", size);
  }
}

connection.on("open", () => {
  wasOpen = true;
  reportedSize = null;
  showStatus("Connected");
  reportSize();
});

connection.on("text", (text) => transcript.write(text));
connection.on("Web.Prompt", () => transcript.endPrompt());

connection.on("Char.Name", ({ name }) => (playerName = name));
connection.on("Char.Name", ({ name }) => accountStore.open(String(name), sessionStorage));
connection.on("Code.Access", ({ programmer }) => (byId("view-code").hidden = !programmer));

// A refresh ends with a ping, so the name appears together with whatever the world has answered.
connection.on("Core.Ping", () => {
  if (connection.isLoggedIn && byId("status").textContent !== playerName) {
    showStatus(playerName);
  }
});

connection.on("close", (willRetry) => {
  showStatus(willRetry ? "Reconnecting…" : "Disconnected");
  if (wasOpen) {
    transcript.notice(
      willRetry ? "The connection was lost. Trying again…" : "Disconnected. Enter reconnects.",
    );
  }
  wasOpen = false;
});

byId("view-play").addEventListener("click", () => {
  showView("play");
  commandLine.focus();
});
byId("view-around").addEventListener("click", () => showView("around"));
byId("view-code").addEventListener("click", () => workshop.enter());
byId("reconnect").addEventListener("click", () => {
  connection.open();
  commandLine.focus();
});

// Typing goes to the command line from anywhere that has no use for letters.
document.addEventListener("keydown", (event) => {
  const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isLetter && !event.target.closest("input, textarea, #workshop")) {
    commandLine.focus();
  }
});

keepFresh(connection);
transcript.onResize(reportSize);
commandLine.focus();
connection.open();
