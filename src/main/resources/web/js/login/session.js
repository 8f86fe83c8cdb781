// Keeps the player logged in, by a token that is the first message on each socket. The token lasts
// as long as the tab, unless she has asked to be remembered on this device.

import { accountStore } from "../account-store.js";
import { deviceStorage, PREFIX, tabStorage, wipe } from "../storage.js";

const SESSION = `${PREFIX}session`;
const FAREWELL = `${PREFIX}farewell`;
const RENEW_MS = 10 * 60_000;
const LOG_OUT_PATIENCE_MS = 1500;

const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Session {
  /** Why the last session in this tab ended, or "". */
  farewell = tabStorage.getItem(FAREWELL) ?? "";

  /** The name of the account, once the server has given it. */
  name = "";

  /** Whether she is playing in another tab or client, which has this one's place. */
  isElsewhere = false;

  #connection;
  #otherTabs = new BroadcastChannel(SESSION);
  #page = randomId();
  #storage = [tabStorage, deviceStorage].find((storage) => storage.getItem(SESSION));
  #owner = this.#saved?.owner;
  #takesOver = true;
  #lastLine = "";

  constructor(connection) {
    this.#connection = connection;
    tabStorage.removeItem(FAREWELL);
    connection.on("open", () => this.#sayHello());
    connection.on("text", (text) => (this.#lastLine = text.trimEnd().split("\n").at(-1)));
    connection.on("Web.Session.Open", (opened) => this.#opened(opened));
    connection.on("Web.Session.Elsewhere", () => (this.isElsewhere = true));
    connection.on("Web.Session.Ended", () => this.#ended());
    // Another tab may end this session, or log in over it where both use the device's storage.
    this.#otherTabs.onmessage = ({ data: owner }) => owner === this.#owner && this.#leave();
    window.addEventListener("storage", () => this.#leaveIfReplaced());
    setInterval(() => connection.isLoggedIn && connection.sendGmcp("Web.Session.Renew"), RENEW_MS);
  }

  get exists() {
    return this.#storage !== undefined;
  }

  /** The last line that the server sent, which after a refusal is its reason. */
  get lastLine() {
    return this.#lastLine;
  }

  /** Connects at the player's own wish, which may take her from another tab or client. */
  reconnect() {
    this.#takesOver = true;
    this.#connection.open();
  }

  /** Forgets the token and leaves, whether or not the server answers. */
  logOut() {
    if (this.#connection.isLoggedIn) {
      this.#connection.sendGmcp("Web.Session.End");
    }
    wipe(this.#storage);
    setTimeout(() => this.#leave(), this.#connection.isLoggedIn ? LOG_OUT_PATIENCE_MS : 0);
  }

  get #saved() {
    return JSON.parse(this.#storage?.getItem(SESSION) ?? null);
  }

  #sayHello() {
    this.isElsewhere = false;
    const hello = { page: this.#page, token: this.#saved?.token, take_over: this.#takesOver };
    this.#connection.sendGmcp("Web.Session.Hello", hello);
  }

  #opened({ name, token, remembered }) {
    this.name = name;
    this.#takesOver = false;
    if (!this.exists) {
      this.#storage = remembered ? deviceStorage : tabStorage;
      this.#owner = randomId();
      wipe(this.#storage);
    }
    if (token) {
      this.#storage.setItem(SESSION, JSON.stringify({ token, owner: this.#owner }));
    }
    accountStore.open(this.#owner, this.#storage);
  }

  /** The reason comes just before the close, so the page leaves after that. */
  #ended() {
    this.#connection.on("close", () => this.#leave(this.#lastLine));
  }

  #leaveIfReplaced() {
    if (this.exists && this.#saved?.owner !== this.#owner) {
      this.#loadAfresh("Your session was ended in another tab.");
    }
  }

  #leave(farewell = "You have logged out.") {
    wipe(this.#storage);
    this.#otherTabs.postMessage(this.#owner);
    this.#loadAfresh(farewell);
  }

  #loadAfresh(farewell) {
    tabStorage.setItem(FAREWELL, farewell);
    // No warning about unsaved work may keep her things on the screen.
    window.addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
    location.reload();
  }
}
