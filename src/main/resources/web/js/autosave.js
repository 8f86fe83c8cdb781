// Writes a value that changes often to the account's store: soon after a change, or as the page
// goes away.

import { accountStore } from "./account-store.js";

const DELAY_MS = 1000;

/** Gives the function to call at each change. `currentValue` is called only when it is time. */
export function autosave(key, currentValue) {
  let timer = null;

  function saveIfChanged() {
    if (timer !== null) {
      clearTimeout(timer);
      timer = null;
      accountStore.set(key, currentValue());
    }
  }

  // A phone may discard a hidden page without another word.
  document.addEventListener("visibilitychange", saveIfChanged);
  window.addEventListener("pagehide", saveIfChanged);
  return () => (timer ??= setTimeout(saveIfChanged, DELAY_MS));
}
