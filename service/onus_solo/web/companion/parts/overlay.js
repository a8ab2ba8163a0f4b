/** What lies over a screen: one sheet at a time. Back closes it, as a phone's own sheets close. */

import { h, whenDrawn } from "../lib/html.js";
import { repaint } from "../lib/paint.js";
import { t } from "../phrases/index.js";
import { button, iconButton } from "./controls.js";
import { dismissNotice, notices } from "./notices.js";

/** @typedef {import("../lib/html.js").Content} Content */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {Content} body
 * @property {string} [key] A new key starts the sheet afresh; the default is the title.
 * @property {() => void} [dismiss] For Escape, Back and the close button; the default closes it.
 */

/** @type {(() => Sheet | undefined)[]} */
let sheets = [];
/** @type {Sheet | undefined} */
let shown;
/** Whether the sheet has a form that has been typed in, and whether closing it is in question. */
let typing = { key: "", isQueried: false };
/** @type {Element | null} */
let opener = null;
/** Settled once the entry that a sheet put in the browser's history is gone again. */
let leaving = Promise.resolve();

export const isSheetOpen = () => Boolean(shown);

/** @param {() => Sheet | undefined} sheet */
export function openSheet(sheet) {
  sheets.push(sheet);
  dismissNotice();
}

export function closeSheet() {
  sheets.pop();
  repaint();
}

export function closeSheets() {
  sheets = [];
  repaint();
}

/** For a change of screen, which must not cross the step back that closing a sheet takes. */
export async function sheetsClosed() {
  closeSheets();
  await Promise.resolve();
  await leaving;
}

/**
 * Asks before something is destroyed.
 * @param {{title: string, text: string, yes: string}} words
 * @param {() => unknown} action
 */
export function confirm({ title, text, yes }, action) {
  const agree = () => {
    closeSheet();
    return action();
  };
  openSheet(() => ({
    title,
    body: [
      h("p", {}, text),
      h(
        "div.halves",
        {},
        button(t("common.cancel"), closeSheet),
        button(yes, agree, { class: "primary" }),
      ),
    ],
  }));
}

export function overlay() {
  while (sheets.length && !sheets.at(-1)?.()) sheets.pop();
  shown = sheets.at(-1)?.();
  if (typing.key !== (shown && keyOf(shown))) typing = { key: "", isQueried: false };
  if (shown) opener ??= document.activeElement;
  else if (opener) queueMicrotask(returnFocus);
  followInHistory();
  return shown && dialog(shown);
}

let isGoingBack = false;

function followInHistory() {
  if (isGoingBack || Boolean(shown) === Boolean(history.state?.sheet)) return;
  if (shown) return history.pushState({ sheet: true }, "");
  isGoingBack = true;
  leaving = new Promise((left) => addEventListener("popstate", () => left(), { once: true }));
  history.back();
}

addEventListener("popstate", () => {
  if (!isGoingBack) dismiss();
  isGoingBack = false;
  repaint();
});

/** @param {Sheet} sheet */
const keyOf = (sheet) => sheet.key ?? sheet.title;

/** What has been typed is not thrown away unasked. */
function dismiss() {
  if (typing.key) typing.isQueried = true;
  else if (shown) discard();
}

const discard = () => (shown?.dismiss ?? closeSheet)();

function returnFocus() {
  if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
  opener = null;
}

const modal = whenDrawn((/** @type {HTMLDialogElement} */ element) => element.showModal());
export const focused = whenDrawn((/** @type {HTMLElement} */ element) =>
  queueMicrotask(() => element.focus()),
);

/** @param {Sheet} sheet */
function dialog(sheet) {
  const key = keyOf(sheet);
  return h(
    "dialog.sheet",
    {
      "aria-labelledby": "sheet-title",
      ref: modal,
      onclose: (/** @type {{target: HTMLDialogElement}} */ { target }) => {
        // The sheet under this one takes its place; with none, the next paint removes the dialog.
        if (target.isConnected) target.showModal();
        dismiss();
      },
      onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && dismiss(),
      oninput: () => {
        typing.key = key;
      },
    },
    h(
      "div.leaf",
      { key },
      h(
        "header",
        {},
        h("h2", { id: "sheet-title", tabindex: -1, ref: focused }, sheet.title),
        iconButton("close", t("common.close"), dismiss),
        typing.isQueried && query(),
        notices(),
      ),
      h("div.stack", {}, sheet.body),
    ),
  );
}

function query() {
  const stay = () => {
    typing.isQueried = false;
  };
  return h(
    "div.query.halves",
    { role: "alert" },
    h("p", {}, t("form.unsaved")),
    button(t("form.discard"), discard),
    button(t("form.stay"), stay, { class: "primary", ref: focused }),
  );
}
