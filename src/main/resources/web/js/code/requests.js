// Questions to the world about code. Each carries a number, which its Code.Reply repeats.

const PATIENCE_MS = 20_000;

/** The world's own answer that a request cannot be met, as opposed to no answer. */
export class Refusal extends Error {}

export class Requests {
  #connection;
  #waiting = new Map();
  #lastId = 0;

  constructor(connection) {
    this.#connection = connection;
    connection.on("Code.Reply", (reply) => this.#settle(reply, Refusal));
    connection.on("close", () => {
      for (const id of this.#waiting.keys()) {
        this.#settle({ id, error: "The connection closed before the answer came." });
      }
    });
  }

  /** Resolves to the reply, or rejects with a sentence for the programmer. */
  async ask(name, fields) {
    this.#requireLogin();
    const id = ++this.#lastId;
    this.#connection.sendGmcp(name, { id, ...fields });
    // A request that spends its budget is rolled back, reply and all.
    const error = "The world did not answer. The game's text may say why.";
    setTimeout(() => this.#settle({ id, error }), PATIENCE_MS);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** Sends lines as if the player had typed them. */
  type(lines) {
    this.#requireLogin();
    this.#connection.sendLines(lines);
  }

  #requireLogin() {
    if (!this.#connection.isLoggedIn) {
      throw new Error("Log in first. Your changes are kept here.");
    }
  }

  #settle(reply, Failure = Error) {
    const waiter = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if (reply.error) {
      waiter?.reject(new Failure(reply.error));
    } else {
      waiter?.resolve(reply);
    }
  }
}
