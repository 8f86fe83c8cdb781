// Marks the tab while it is hidden: a dot for any new text, and a count of the lines that seem to
// be meant for the player.

import { plainText } from "./play/ansi.js";

const PRIVATE_MESSAGE = /^[^"]*\b(?:pages|whispers|tells you)\b/;

export function markHiddenTab(connection, session) {
  const title = document.title;
  let hasNews = false;
  let forHer = 0;

  function show() {
    const mark = forHer > 0 ? `(${forHer}) ` : "● ";
    document.title = `${hasNews ? mark : ""}${session.name} · ${title}`;
  }

  const isForHer = (line) => PRIVATE_MESSAGE.test(line) || line.includes(session.name);

  connection.on("Web.Session.Open", show);
  connection.on("text", (text) => {
    if (document.hidden && connection.isLoggedIn) {
      hasNews = true;
      forHer += plainText(text).split("\n").filter(isForHer).length;
      show();
    }
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && hasNews) {
      hasNews = false;
      forHer = 0;
      show();
    }
  });
}
