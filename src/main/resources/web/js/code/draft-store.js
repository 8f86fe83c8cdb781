// Unsaved drafts in the browser's storage, where they last until she logs out.

import { accountStore } from "../account-store.js";

const STORAGE_KEY = "drafts";

/** Pairs of a key and a draft's fields. */
export function storedDrafts() {
  return Object.entries(accountStore.get(STORAGE_KEY) ?? {});
}

/** Says whether the browser had room. Other drafts stay, since another page may have stored them. */
export function storeDraft(key, draft) {
  return accountStore.set(STORAGE_KEY, { ...accountStore.get(STORAGE_KEY), [key]: draft });
}

export function forgetDraft(key) {
  storeDraft(key, undefined);
}
