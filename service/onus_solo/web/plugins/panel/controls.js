/** The panel's buttons and fields. */

import { createElement as h } from "../../companion/vendor/preact.js";

/** @typedef {import("../../companion/vendor/preact.js").ComponentChildren} Content */
/** @typedef {Record<string, any>} Props */

/** @param {string} text @param {() => unknown} onClick @param {Props} [props] */
export function button(text, onClick, props = {}) {
  return h("button", { type: "button", onClick, ...props }, text);
}

/**
 * The AI answers sooner than a double click ends, so its second half would play another turn.
 * A button that is meant to be clicked again and again says so, with `data-repeats`.
 * @param {MouseEvent} event
 */
export function ignoreSecondClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.detail < 2 || !target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A form's button. It acts on the click, since a sandboxed frame may never get `submit`.
 * @param {string} text @param {() => unknown} save @param {Props} [props]
 */
export function saveButton(text, save, props = {}) {
  /** @param {Event} event */
  function onClick(event) {
    event.preventDefault();
    if (/** @type {HTMLButtonElement} */ (event.currentTarget).form?.reportValidity()) save();
  }
  return h("button", { type: "submit", class: "primary", onClick, ...props }, text);
}

/** @param {string} label @param {string} value @param {(value: string) => unknown} set @param {Props} [props] */
export function input(label, value, set, props = {}) {
  const onInput = (/** @type {Event} */ event) => set(fieldOf(event).value);
  return h("label", {}, label, h("input", { value, onInput, ...props }));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function checkbox(label, checked, set) {
  const onChange = (/** @type {Event} */ event) => set(fieldOf(event).checked);
  return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onChange }), label);
}

/** @param {string} label @param {string} value @param {(value: string) => unknown} set @param {Content} options */
export function select(label, value, set, options) {
  const onChange = (/** @type {Event} */ event) => set(fieldOf(event).value);
  const list = h("select", { value, onChange, "aria-label": label }, options);
  return h("label", {}, h("span", {}, label), list);
}

/**
 * @template {string} V
 * @param {readonly V[]} values @param {(value: V) => string} text
 * @returns {Content}
 */
export function options(values, text) {
  return values.map((value) => h("option", { value }, text(value)));
}

/** @param {Content[]} content */
export function row(...content) {
  return h("div", { class: "row" }, ...content);
}

/** @param {string} text */
export function hint(text) {
  return h("p", { class: "hint" }, text);
}

/** @param {Event} event */
function fieldOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}
