/** The buttons and fields that every screen is made of. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { t, word } from "../phrases/index.js";

/** @typedef {import("../lib/html.js").Content} Content */
/** @typedef {import("../lib/html.js").Props} Props */
/** @typedef {{currentTarget: HTMLInputElement}} Typed */

/** For a button whose every tap counts, however soon after the last. */
export const REPEATS = { "data-repeats": true };

/**
 * A button that is `off` keeps the keyboard's focus, which a disabled one would lose.
 * @param {Content} label
 * @param {() => unknown} action
 * @param {Props & {off?: boolean, on?: boolean}} [props]
 */
export function button(label, action, { off, on, ...props } = {}) {
  const state = { "aria-disabled": off || undefined, "aria-pressed": on };
  return h("button", { type: "button", onclick: () => off || action(), ...state, ...props }, label);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export const iconButton = (name, label, action, props) =>
  button(icon(name), action, { class: "round", "aria-label": label, title: label, ...props });

/**
 * A row of buttons of which one is on.
 * @template T
 * @param {string} label
 * @param {[NoInfer<T>, string][]} options
 * @param {T} value
 * @param {(value: T) => unknown} choose
 */
export function choice(label, options, value, choose) {
  const buttons = options.map(([option, text]) =>
    button(text, () => choose(option), { on: option === value }),
  );
  return h("fieldset.choice", {}, h("legend", {}, label), h("div.segments", {}, buttons));
}

/**
 * @param {{less: string, more: string}} labels
 * @param {number} value
 * @param {number} most
 * @param {(value: number) => unknown} change
 */
export function stepper({ less, more }, value, most, change) {
  return h(
    "div.stepper",
    {},
    iconButton("minus", less, () => change(Math.min(most, value) - 1), {
      off: value <= 0,
      ...REPEATS,
    }),
    h("output", { class: !value && "zero" }, value),
    iconButton("plus", more, () => change(value + 1), { off: value >= most, ...REPEATS }),
  );
}

/**
 * `value` is only what it starts with, so that no repaint undoes the player's typing.
 * @param {Content} label
 * @param {Props} props
 */
export const field = (label, { value, key, ...props }) =>
  h("label.field", { key }, h("span", {}, label), h("input", { defaultValue: value, ...props }));

/**
 * With `onchange` it shows `checked`; without, it only starts so, and a form reads it.
 * @param {Content} label
 * @param {Props} props
 */
export function checkbox(label, { checked = false, ...props }) {
  const state = props.onchange ? { checked } : { defaultChecked: checked };
  const box = h("input", { type: "checkbox", ...state, ...props });
  return h("label.check", {}, box, h("span", {}, label));
}

/**
 * Its `value` is as a checkbox's `checked`.
 * @param {Content} label
 * @param {[string, string][]} options
 * @param {Props} props
 */
export function select(label, options, { value: chosen, ...props }) {
  const items = options.map(([value, text]) =>
    h("option", { key: value, value, defaultSelected: value === chosen }, text),
  );
  const state = props.onchange ? { value: chosen } : {};
  return h("label.field", {}, h("span", {}, label), h("select", { ...state, ...props }, items));
}

/**
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} use
 */
export function filePicker(label, accept, use) {
  const onchange = (/** @type {Typed} */ { currentTarget: input }) => {
    const file = input.files?.[0];
    input.value = "";
    return file && use(file);
  };
  return h("label.button", {}, label, h("input.unseen", { type: "file", accept, onchange }));
}

/**
 * A form that says what is wrong in the page's language, where the browser would use its own.
 * @param {(data: FormData) => unknown} submit
 * @param {Content[]} content
 */
export function form(submit, ...content) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    for (const input of element.querySelectorAll("input")) input.setCustomValidity(fault(input));
    return element.reportValidity() && submit(new FormData(element));
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.setCustomValidity("");
  return h("form.stack", { novalidate: true, onsubmit, oninput }, content);
}

/** @param {HTMLInputElement} input */
function fault(input) {
  input.setCustomValidity("");
  if (input.required && input.type === "text" && !input.value.trim()) return t("form.missing");
  if (input.validity.valid) return "";
  if (input.type !== "number") return t(input.value ? "form.pattern" : "form.missing");
  const bounds = { least: Number(input.min), most: Number(input.max) };
  return t(input.step === "any" ? "form.number" : "form.whole", bounds);
}

/** @param {string} source */
export const sourceTag = (source) => h(`span.source.${source}`, {}, word("source", source));

/** @param {string} label */
export const submitButton = (label) => h("button.primary", { type: "submit" }, label);
