// Notices a connection that has died without closing. A numbered ping follows whatever is typed,
// so its answer also shows that the lines before it arrived.

const QUIET_MS = 10_000;
const DOUBT_MS = 3000;
const GIVE_UP_MS = 10_000;

// The server reads a long paste slowly, and the ping waits behind it.
const PATIENCE_PER_LINE_MS = 100;

export class Heartbeat {
  #connection;
  #listener;
  #lastPing = 0;
  #isWaiting = false;
  #unconfirmedLines = 0;
  #timers = [];

  /** `listener` has onDoubt(isInDoubt), and onConfirmed() for when all lines have arrived. */
  constructor(connection, listener) {
    this.#connection = connection;
    this.#listener = listener;
    connection.on("open", () => this.#ping());
    connection.on("sent", (lines) => {
      this.#unconfirmedLines += lines;
      this.#ping();
    });
    connection.on("received", () => this.#restartTimers());
    connection.on("Web.Pong", (number) => this.#answered(number));
    connection.on("close", () => {
      this.#timers.forEach(clearTimeout);
      this.#isWaiting = false;
      this.#unconfirmedLines = 0;
    });
    // A sleeping laptop or a change of network is when a connection is likeliest to have died.
    window.addEventListener("online", () => this.#ping());
    document.addEventListener("visibilitychange", () => this.#ping());
  }

  #ping() {
    if (this.#connection.isOpen) {
      this.#connection.sendGmcp("Web.Ping", ++this.#lastPing);
      // Typing on into the silence must not put off the verdict, but a paste needs its time.
      if (!this.#isWaiting || this.#unconfirmedLines * PATIENCE_PER_LINE_MS > GIVE_UP_MS) {
        this.#isWaiting = true;
        this.#restartTimers();
      }
    }
  }

  #answered(number) {
    if (number === this.#lastPing) {
      this.#isWaiting = false;
      this.#unconfirmedLines = 0;
      this.#listener.onConfirmed();
      this.#restartTimers();
    }
  }

  #restartTimers() {
    this.#timers.forEach(clearTimeout);
    this.#listener.onDoubt(false);
    if (!this.#isWaiting) {
      this.#timers = [setTimeout(() => this.#ping(), QUIET_MS)];
      return;
    }
    const extra = this.#unconfirmedLines * PATIENCE_PER_LINE_MS;
    this.#timers = [
      setTimeout(() => this.#listener.onDoubt(true), DOUBT_MS + extra),
      setTimeout(() => this.#connection.abandon(), GIVE_UP_MS + extra),
    ];
  }
}
