// What the browser keeps for the account that is logged in, such as its history and its drafts.
// It lasts across a reload, and is wiped when the session ends or another account logs in.
//
// A page serves one account: it loads afresh after a wipe, so no module has anything to forget.

import { PREFIX } from "./storage.js";

const OWNER = `${PREFIX}owner`;

class AccountStore {
  #storage = null;
  #owner = null;
  #listeners = [];

  /** Calls `listener` once, when the server has said who is logged in. Nothing is kept before. */
  onOpen(listener) {
    if (this.#storage) {
      listener();
    } else {
      this.#listeners.push(listener);
    }
  }

  /** The value last set under `key`, or undefined. */
  get(key) {
    return this.#isOpen
      ? (JSON.parse(this.#storage.getItem(PREFIX + key)) ?? undefined)
      : undefined;
  }

  /** Keeps any value that JSON can hold, and says whether the browser had room for it. */
  set(key, value) {
    try {
      if (this.#isOpen) {
        this.#storage.setItem(PREFIX + key, JSON.stringify(value));
      }
      return this.#isOpen;
    } catch {
      return false;
    }
  }

  remove(key) {
    if (this.#isOpen) {
      this.#storage.removeItem(PREFIX + key);
    }
  }

  /** `owner` is different for each login with a password. */
  open(owner, storage) {
    this.#storage = storage;
    this.#owner = owner;
    storage.setItem(OWNER, owner);
    this.#listeners.splice(0).forEach((listener) => listener());
  }

  /** Another tab may have wiped the storage, and this one must not then fill it again. */
  get #isOpen() {
    return this.#storage !== null && this.#storage.getItem(OWNER) === this.#owner;
  }
}

export const accountStore = new AccountStore();
