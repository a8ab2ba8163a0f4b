/** What this device remembers. Where the browser refuses to store, it lasts until a reload. */

const PREFIX = "onus-solo.";

/** @type {Map<string, string>} What the browser refused. An empty text stands for a removal. */
const unsaved = new Map();

/** Whether something would be lost by a reload: the browser's storage is full, or blocked. */
export const hasUnsaved = () => [...unsaved.values()].some(Boolean);

/**
 * One remembered value. It is read afresh each time, so that tabs see each other's changes.
 * @template T
 * @param {string} name
 * @param {T} initial
 */
export function remembered(name, initial) {
  const key = PREFIX + name;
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
    store(key, text === JSON.stringify(initial) ? "" : text);
    // There may be room by now for what was refused before.
    for (const refused of unsaved) store(...refused);
  }
  return { get, set, update: (/** @type {(value: T) => T} */ change) => set(change(get())) };
}

/**
 * @param {string} key
 * @param {string} text
 */
function store(key, text) {
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/**
 * The rest of each remembered name that starts so.
 * @param {string} start
 */
export function namesAfter(start) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Blocked: all that there is, is unsaved.
  }
  const whole = PREFIX + start;
  return [...keys].filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length));
}

/** `crypto.randomUUID` is missing over plain HTTP, which is how a phone reaches a laptop. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
