// The forms for logging in and signing up, and the questions that a world may put to a newcomer.
//
// Each request is followed by a ping. What comes before the ping's answer is the server's reply: a
// refusal, or a question if it ends in a prompt.

import { button, byId } from "../dom.js";
import { plainText } from "../play/ansi.js";

export class LoginForm {
  #connection;
  #session;
  #options = null;
  #unsent = null;
  #reply = "";
  #question = null;
  #isWaiting = false;

  constructor(connection, session) {
    this.#connection = connection;
    this.#session = session;
    this.#listenToPlayer();
    connection.on("Web.Session.Form", (options) => this.#offer(options));
    connection.on("Web.Session.Open", () => this.#clearSoon());
    this.#onUntilLogin("text", (text) => (this.#reply += text));
    this.#onUntilLogin("Web.Prompt", (text) => (this.#question = text));
    this.#onUntilLogin(
      "Web.Hidden",
      (hidden) => (byId("answer").type = hidden ? "password" : "text"),
    );
    this.#onUntilLogin("Core.Ping", () => this.#showReply());
    this.#onUntilLogin("close", (willRetry) => this.#closed(willRetry));
    if (!session.exists) {
      this.#show("log-in");
      this.#tell(session.farewell.replaceAll("***", ""), "news");
    }
  }

  #onUntilLogin(name, listener) {
    this.#connection.on(name, (value) => this.#session.exists || listener(value));
  }

  #listenToPlayer() {
    onSubmit("log-in", (fields) => this.#request("Connect", fields));
    onSubmit("sign-up", (fields) => this.#signUp(fields));
    onSubmit("question", ({ answer }) => this.#type(answer));
    onSubmit("login-command", ({ line }) => {
      byId("login-command").reset();
      this.#type(line);
    });
    byId("guest").addEventListener("click", () => this.#request("Guest", {}));
    byId("cancel-question").addEventListener("click", () => this.#type("@abort"));
    for (const choice of byId("login-choices").children) {
      choice.addEventListener("click", () => {
        this.#tell("");
        this.#show(choice.value);
      });
    }
  }

  #offer(options) {
    this.#options = options;
    byId("welcome").textContent = options.welcome;
    byId("welcome").classList.toggle("preformatted", /^\s| {3}/m.test(options.welcome));
    byId("login-choices").hidden = options.registration === "closed";
    byId("invitation-field").hidden = options.registration !== "invite";
    byId("invitation").required = options.registration === "invite";
    byId("guest").hidden = !options.guests;
    const commands = ["who", ...options.commands];
    byId("login-commands").replaceChildren(
      ...commands.map((word) => button(() => this.#type(word), word)),
    );
    if (byId("login-message").className === "offline") {
      this.#tell("");
    }
    this.#unsent?.();
  }

  #signUp({ again, ...fields }) {
    if (again === fields.password) {
      this.#request("Create", fields);
    } else {
      this.#tell("The passwords differ.", "problem");
      byId("password-again").select();
    }
  }

  #request(kind, { username, remember, ...fields }) {
    const form = { name: username, remember: Boolean(remember), ...fields };
    this.#send(() => this.#connection.sendGmcp(`Web.Session.${kind}`, form), "problem");
  }

  #type(line) {
    this.#send(() => this.#connection.sendLines([line]), "news");
  }

  /** The server hangs up on a form that is left open, so a request may need a new connection. */
  #send(request, tone) {
    if (this.#isWaiting) {
      return;
    }
    this.#unsent = () => {
      this.#unsent = null;
      this.#reply = "";
      this.#question = null;
      this.#tell("", tone);
      try {
        request();
      } catch (refusal) {
        this.#reply = refusal.message;
      }
      this.#connection.sendGmcp("Core.Ping");
      this.#setWaiting(true);
    };
    if (this.#options) {
      this.#unsent();
    } else {
      this.#connection.open();
    }
  }

  #showReply() {
    this.#setWaiting(false);
    const reply = plainText(this.#reply);
    if (this.#question === null) {
      byId("login-message").textContent = reply.trim();
      this.#leaveQuestion();
    } else {
      byId("question-text").textContent = reply.trim();
      byId("answer").value = "";
      this.#show("question");
    }
  }

  #leaveQuestion() {
    if (!byId("question").hidden) {
      this.#show(byId("login-choices").querySelector("[aria-pressed=true]").value);
    }
  }

  #closed(willRetry) {
    const wasIdle = this.#options && !this.#isWaiting && byId("question").hidden;
    if (willRetry) {
      this.#tell("The server cannot be reached. Trying again…", "offline");
    } else if (!wasIdle) {
      this.#tell(plainText(this.#session.lastLine), "problem");
    }
    this.#options = null;
    this.#setWaiting(false);
    this.#leaveQuestion();
  }

  #clearSoon() {
    // A password manager offers to save when the form goes away, and reads it until then.
    setTimeout(() => document.querySelectorAll("#login form").forEach((form) => form.reset()));
  }

  #show(id) {
    for (const form of ["log-in", "sign-up", "question"]) {
      byId(form).hidden = form !== id;
    }
    byId("login").dataset.form = id;
    if (id !== "question") {
      for (const choice of byId("login-choices").children) {
        choice.setAttribute("aria-pressed", choice.value === id);
      }
    }
    byId(id).querySelector("label:not([hidden]) input").focus();
  }

  #tell(text, tone = "") {
    byId("login-message").textContent = text.trim();
    byId("login-message").className = tone;
  }

  #setWaiting(isWaiting) {
    this.#isWaiting = isWaiting;
    byId("login").classList.toggle("waiting", isWaiting);
  }
}

function onSubmit(id, listener) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    listener(Object.fromEntries(new FormData(event.target)));
  });
}
