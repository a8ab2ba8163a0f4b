/**
 * One touch is one action. The page answers faster than a finger can tap twice, so the second half
 * of a double tap would land on whatever the first half brought up.
 */

const DOUBLE_TAP_MS = 500;
const SAME_PLACE_PIXELS = 30;
const CONTROLS = "button, a, summary";

let last = { time: -Infinity, x: 0, y: 0, control: /** @type {Element | null} */ (null) };

/** @param {MouseEvent} event */
function click(event) {
  if (!event.isTrusted) return; // the page clicks its own links to download
  const target = /** @type {Element} */ (event.target);
  // A sheet is one only where its backdrop is tapped. Fields and boxes are left to the browser.
  const control = target.matches("dialog") ? target : target.closest(CONTROLS);
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const isSecond =
    time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PIXELS;
  const counts = !control || (control === last.control && control.hasAttribute("data-repeats"));
  if (isSecond && !counts) ignore(event);
  else last = { time, x, y, control };
}

/** @param {KeyboardEvent} event */
function keydown(event) {
  if (event.key === "Enter" && event.repeat) ignore(event);
  else if (event.key !== "Enter" && event.key !== " ") last.time = -Infinity;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** A control that is meant to be tapped again and again says so, with `data-repeats`. */
export function ignoreDoubleTaps() {
  addEventListener("click", click, { capture: true });
  addEventListener("keydown", keydown, { capture: true });
}
