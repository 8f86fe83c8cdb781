// Asks the world for news of the player's surroundings. Text is the sign that something has
// happened, and asking then spares the world from tracking what each browser has been told.

const DELAY_MS = 250;
const REQUESTS = [
  "Room.Info",
  "Char.Items.Room",
  "Char.Items.Scenery",
  "Char.Items.Inv",
  "Code.Access",
];

export function keepFresh(connection) {
  let isUnderWay = false;

  // A refresh lasts until its ping comes back. Otherwise text that it caused itself, such as the
  // traceback of a broken object, would start another, for ever.
  function refresh() {
    [...REQUESTS, "Core.Ping"].forEach((request) => connection.sendGmcp(request));
  }

  function refreshAfter(delayMs) {
    if (connection.isLoggedIn && !isUnderWay) {
      isUnderWay = true;
      setTimeout(refresh, delayMs);
    }
  }

  connection.on("Web.Session.Open", () => refreshAfter(0));
  connection.on("text", () => refreshAfter(DELAY_MS));
  connection.on("sent", () => refreshAfter(DELAY_MS));
  connection.on("Core.Ping", () => (isUnderWay = false));
  connection.on("close", () => (isUnderWay = false));
}
