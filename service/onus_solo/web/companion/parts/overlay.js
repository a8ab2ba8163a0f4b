/** What lies over a screen: one sheet at a time, and one notice. */

import { connection } from "../api/http.js";
import { h, repaint } from "../lib/view.js";
import { t } from "../phrases/index.js";
import { iconButton } from "./controls.js";

/** @typedef {import("../lib/view.js").Content} Content */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {Content} body
 * @property {string} [key] A new key starts the sheet afresh; the default is the title.
 * @property {() => void} [dismiss] For Escape and the close button; the default closes it.
 */

const NOTICE_MS = 5000;

/** @type {(() => Sheet | undefined)[]} */
let sheets = [];
/** @type {{text: string, details: string[], error: boolean} | undefined} */
let notice;
let fading = 0;
/** @type {Element | null} */
let opener = null;

/** @param {() => Sheet | undefined} sheet */
export function openSheet(sheet) {
  sheets.push(sheet);
  notice = undefined;
  repaint();
}

export function closeSheet() {
  sheets.pop();
}

export function closeSheets() {
  sheets = [];
}

/**
 * An error stays until it is dismissed; other news fades.
 * @param {string} text
 * @param {{details?: string[], error?: boolean}} [more]
 */
export function notify(text, { details = [], error = false } = {}) {
  clearTimeout(fading);
  notice = { text, details, error };
  if (!error && !details.length) fading = setTimeout(dismissNotice, NOTICE_MS);
  repaint();
}

export function dismissNotice() {
  notice = undefined;
  repaint();
}

/** @param {Sheet} [question] Shown when no other sheet is open. */
export function overlay(question) {
  const sheet = sheets.at(-1)?.() ?? question;
  if (sheet) opener ??= document.activeElement;
  else if (opener) queueMicrotask(returnFocus);
  return sheet ? dialog(sheet) : notices();
}

function returnFocus() {
  if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
  opener = null;
}

/** @param {Sheet} sheet */
function dialog({ title, body, key = title, dismiss = closeSheet }) {
  const heading = (/** @type {HTMLElement} */ element) => queueMicrotask(() => element.focus());
  return h(
    "dialog.sheet",
    {
      "aria-labelledby": "sheet-title",
      mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      onclose: (/** @type {{target: HTMLDialogElement}} */ { target }) => {
        // The sheet under this one takes its place; with none, the next paint removes the dialog.
        target.showModal();
        dismiss();
      },
      onclick: (/** @type {{target: Element, currentTarget: Element}} */ event) => {
        // A stray tap beside the sheet must not throw away answers or typing.
        const precious = event.currentTarget.querySelector("form, .answers");
        if (event.target === event.currentTarget && !precious) dismiss();
      },
    },
    h(
      "div.leaf",
      { key },
      h(
        "header",
        {},
        h("h2", { id: "sheet-title", tabindex: -1, mounted: heading }, title),
        iconButton("close", t("common.close"), dismiss),
      ),
      notices(),
      h("div.stack", {}, body),
    ),
  );
}

function notices() {
  return h(
    "div.notices",
    { role: "status" },
    connection.lost && h("p.notice", {}, t("connection.lost")),
    notice &&
      h(
        "div.notice",
        { class: notice.error && "error" },
        h(
          "div",
          {},
          h("p", {}, notice.text),
          notice.details.map((detail) => h("p.detail", {}, detail)),
        ),
        iconButton("close", t("common.dismiss"), dismissNotice),
      ),
  );
}
