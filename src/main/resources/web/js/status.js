// What the header and the text say about the connection. Only a player who is logged in, on a
// connection that answers, is shown as online.

import { byId } from "./dom.js";
import { Heartbeat } from "./heartbeat.js";
import { plainText } from "./play/ansi.js";

export function showStatus(connection, session, transcript) {
  let wasLoggedIn = false;

  function show(text, state) {
    // A screen reader speaks it whenever it is set.
    if (byId("status").textContent !== text) {
      byId("status").textContent = text;
    }
    byId("status").className = state;
    byId("reconnect").hidden = state !== "offline";
    byId("reconnect").textContent = session.isElsewhere ? "Play here" : "Reconnect";
  }

  function closed(willRetry) {
    transcript.markUnconfirmedAsLost();
    if (session.isElsewhere) {
      show("Playing elsewhere", "offline");
      transcript.notice("You are playing in another tab or client. Enter brings you back here.");
    } else if (willRetry) {
      show("Reconnecting…", "offline");
      if (wasLoggedIn) {
        transcript.notice("The connection was lost. Trying again…");
      }
    } else {
      show("Disconnected", "offline");
      const reason = wasLoggedIn ? "Disconnected." : plainText(session.lastLine);
      transcript.notice(`${reason} Enter reconnects.`);
    }
    wasLoggedIn = false;
  }

  new Heartbeat(connection, {
    onConfirmed: () => transcript.confirmSent(),
    onDoubt(isInDoubt) {
      if (connection.isLoggedIn) {
        show(isInDoubt ? "No answer…" : session.name, isInDoubt ? "doubtful" : "online");
      }
    },
  });
  connection.on("Web.Session.Open", () => {
    wasLoggedIn = true;
    show(session.name, "online");
  });
  connection.on("close", (willRetry) => session.exists && closed(willRetry));
  show("Connecting…", "doubtful");
}
