/** What this device remembers. Where the browser refuses to store, it lasts until a reload. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * One remembered value. It is read afresh each time, so that tabs see each other's changes.
 * @template T
 * @param {string} name
 * @param {T} initial
 */
export function remembered(name, initial) {
  const key = `onus-solo.${name}`;
  /** @returns {T} */
  function get() {
    try {
      const text = unsaved.get(key) ?? localStorage.getItem(key);
      return text ? JSON.parse(text) : initial;
    } catch {
      return initial;
    }
  }
  /** @param {T} value */
  function set(value) {
    const text = JSON.stringify(value);
    try {
      if (text === JSON.stringify(initial)) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, text);
    }
  }
  return { get, set, update: (/** @type {(value: T) => T} */ change) => set(change(get())) };
}

/** `crypto.randomUUID` is missing over plain HTTP, which is how a phone reaches a laptop. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
