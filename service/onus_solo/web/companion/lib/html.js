/** Preact's `h`, with classes in the tag, and with handlers that repaint. */

import { createElement } from "../vendor/preact.js";
import { act } from "./paint.js";

/** @typedef {Record<string, any>} Props */
/** @typedef {import("../vendor/preact.js").ComponentChildren} Content */

/**
 * @param {string} selector A tag and its classes, like `button.primary`.
 * @param {Props} [props] `class` may be a list, and its false items are left out.
 * @param {Content[]} content
 * @returns {Content}
 */
export function h(selector, props = {}, ...content) {
  const [tag, ...classes] = selector.split(".");
  /** @type {Props} */
  const all = { ...props, class: [...classes, props.class].flat().filter(Boolean).join(" ") };
  all.class ||= undefined;
  for (const [name, handle] of Object.entries(props)) {
    if (name.startsWith("on") && handle)
      all[name] = (/** @type {Event} */ e) => act(() => handle(e));
  }
  return createElement(tag, all, ...content);
}

/**
 * A `ref` for what is done to a new element. Made once, since a new one would run at each paint.
 * @template {Element} E
 * @param {(element: E) => unknown} action
 */
export const whenDrawn = (action) => (/** @type {E | null} */ element) => {
  if (element) action(element);
};
