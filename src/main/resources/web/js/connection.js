// The WebSocket to the server, kept open. A text frame is typed lines one way and game text the
// other; a binary frame is one GMCP message.

const CLOSED_ON_PURPOSE = 1000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 15_000;
const MAX_MESSAGE_BYTES = 256 * 1024;

export class Connection {
  #socket;
  #listeners = [];
  #retryMs = FIRST_RETRY_MS;
  #retryTimer;
  #loggedIn = false;

  constructor() {
    this.on("Web.Session.Open", () => (this.#loggedIn = true));
    this.on("close", () => (this.#loggedIn = false));
  }

  /**
   * Listens for "open", "close" (given whether it will retry), "text", a GMCP message, "received"
   * for any of the last two, or "sent" (given how many lines).
   */
  on(name, listener) {
    this.#listeners.push({ name: name.toLowerCase(), listener });
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get isLoggedIn() {
    return this.#loggedIn;
  }

  open() {
    if (this.#socket && this.#socket.readyState !== WebSocket.CLOSED) {
      return;
    }
    clearTimeout(this.#retryTimer);
    // Relative to the page, so that it holds behind a proxy on any host, port or path.
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#emit("open");
    this.#socket.onmessage = (event) => this.#receive(event.data);
    this.#socket.onclose = (event) => this.#closed(event.code);
  }

  /** Gives up on a socket that has gone silent. A browser would wait minutes for it to close. */
  abandon() {
    const socket = this.#socket;
    this.#socket = undefined;
    Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#closed();
  }

  /** Sends all of the lines, or throws if one is too long for the server to take. */
  sendLines(lines) {
    lines.forEach(encode);
    lines.forEach((line) => this.#send(line));
    this.#emit("sent", lines.length);
  }

  sendGmcp(name, value) {
    const message = value === undefined ? name : `${name} ${JSON.stringify(value)}`;
    this.#send(encode(message));
  }

  #send(data) {
    if (this.isOpen) {
      this.#socket.send(data);
    }
  }

  #receive(data) {
    this.#retryMs = FIRST_RETRY_MS;
    this.#emit("received");
    if (typeof data === "string") {
      this.#emit("text", data);
      return;
    }
    const [, name, json] = new TextDecoder().decode(data).match(/^(\S*)\s*(.*)$/s);
    if (name.includes(".")) {
      this.#emit(name, json ? JSON.parse(json) : undefined);
    }
  }

  #closed(code) {
    const willRetry = code !== CLOSED_ON_PURPOSE;
    if (willRetry) {
      // Spread out, so that a restarted server is not met by every browser at once.
      this.#retryTimer = setTimeout(() => this.open(), this.#retryMs * (1 + Math.random() / 2));
      this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
    }
    this.#emit("close", willRetry);
  }

  #emit(name, value) {
    for (const each of this.#listeners) {
      if (each.name === name.toLowerCase()) {
        each.listener(value);
      }
    }
  }
}

function encode(message) {
  const bytes = new TextEncoder().encode(message);
  if (bytes.length > MAX_MESSAGE_BYTES) {
    throw new Error(`Not sent: a message may have ${MAX_MESSAGE_BYTES / 1024} KiB at most.`);
  }
  return bytes;
}
