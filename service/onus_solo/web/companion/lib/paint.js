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
  draw = () => keepingFocus(() => render(view(), root));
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

/**
 * Where a paint removes the control that has the focus, the nearest one that is left gets it.
 * @param {() => void} paint
 */
function keepingFocus(paint) {
  const around = [];
  for (let at = document.activeElement; at && at !== document.body; at = at.parentElement)
    around.push(at);
  paint();
  if (document.activeElement !== document.body) return;
  const heirs = around.map(
    (left) => left.isConnected && left.querySelector("h3[tabindex], button"),
  );
  /** @type {HTMLElement | undefined} */ (heirs.find(Boolean) || undefined)?.focus({
    preventScroll: true,
  });
}
