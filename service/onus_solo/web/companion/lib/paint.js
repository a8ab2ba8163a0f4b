/** The page is one function of its state. Preact draws it again whenever something has happened. */

import { render } from "../vendor/preact.js";

let draw = () => {};
let report = (/** @type {unknown} */ _error) => {};
let due = false;

/**
 * @param {Element} root
 * @param {() => import("./html.js").Content} view
 * @param {(error: unknown) => void} onError Told of whatever an action throws.
 */
export function mount(root, view, onError) {
  draw = () => render(view(), root);
  report = onError;
  draw();
}

export function repaint() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/**
 * Runs an action, and repaints as it starts and as it ends. Every handler goes through here.
 * @param {() => unknown} action
 */
export async function act(action) {
  try {
    const running = action();
    repaint();
    await running;
  } catch (error) {
    report(error);
  }
  repaint();
}
