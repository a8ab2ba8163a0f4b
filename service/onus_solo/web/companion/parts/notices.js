/** News for the player. It has a strip of its own at the foot of the screen, and covers nothing. */

import { host } from "../api/host.js";
import { connection } from "../api/http.js";
import { h } from "../lib/html.js";
import { repaint } from "../lib/paint.js";
import { t } from "../phrases/index.js";
import { button, iconButton } from "./controls.js";

/** @typedef {{label: string, action: () => unknown}} Remedy */
/** @typedef {{text: string, details?: string[], error?: boolean, remedy?: Remedy}} News */

const NOTICE_MS = 5000;

/** @type {News | undefined} */
let news;
let fading = 0;

/**
 * Plain news fades. An error, details and a remedy, such as Undo, stay until they are dismissed.
 * @param {string} text
 * @param {Omit<News, "text">} [more]
 */
export function notify(text, more = {}) {
  clearTimeout(fading);
  news = { text, ...more };
  if (!(more.error || more.details?.length || more.remedy)) {
    fading = setTimeout(dismissNotice, NOTICE_MS);
  }
  repaint();
}

/**
 * Such a warning comes with every answer while it holds, so a screen shows it, and it is no news.
 * @param {Notice} warning
 */
export const isLasting = ({ code }) => ["closed_ground", "drowned_ford"].includes(code);

export function dismissNotice() {
  news = undefined;
  repaint();
}

const connectionNews = () =>
  connection.trouble && h("p.notice", {}, t(`connection.${connection.trouble}`));

/** @param {import("../lib/html.js").Content} [more] A screen's own. */
export const notices = (more) =>
  h(
    "div.notices",
    { role: "status" },
    (host.news ?? connectionNews)(),
    news && notice(news, dismissNotice),
    more,
  );

/**
 * @param {News} said
 * @param {() => unknown} [dismiss]
 * @param {string} [dismissal] What dismissing it does, where that is more than hiding it.
 */
export function notice({ text, details = [], error, remedy }, dismiss, dismissal) {
  const mend = () => {
    dismiss?.();
    return remedy?.action();
  };
  return h(
    "div.notice",
    { class: error && "error" },
    h(
      "div.words",
      {},
      h("p", {}, text),
      details.map((detail) => h("p.detail", {}, detail)),
    ),
    h(
      "div.row",
      {},
      remedy && button(remedy.label, mend),
      dismiss &&
        (dismissal
          ? button(dismissal, dismiss)
          : iconButton("close", t("common.dismiss"), dismiss)),
    ),
  );
}
