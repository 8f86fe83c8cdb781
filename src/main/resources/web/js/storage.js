// The browser's two storages: one that ends with the tab, and one that stays on the device.

// Several worlds may share one origin behind a proxy, each under its own path.
export const PREFIX = `permafrost ${new URL(".", location.href).pathname} `;

/** Stands in where the browser is set to block site data, so that she can still play. */
class MemoryStorage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

function storageNamed(name) {
  try {
    return window[name] ?? new MemoryStorage();
  } catch {
    return new MemoryStorage();
  }
}

export const tabStorage = storageNamed("sessionStorage");
export const deviceStorage = storageNamed("localStorage");

/** Removes all that this world has stored. */
export function wipe(storage) {
  Object.keys(storage)
    .filter((key) => key.startsWith(PREFIX))
    .forEach((key) => storage.removeItem(key));
}
