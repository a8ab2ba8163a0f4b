/** The bar at the top of a screen, and the way from one screen to another. */

import { loadCatalog } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { LANGUAGE_NAMES, language, setLanguage, t } from "../phrases/index.js";
import { button } from "./controls.js";
import { sheetsClosed } from "./overlay.js";

/** @param {string} hash */
export async function goTo(hash) {
  await sheetsClosed();
  location.hash = hash;
}

/**
 * @param {string} title
 * @param {string} back
 * @param {import("../lib/html.js").Content} [buttons]
 */
export const topBar = (title, back, buttons) =>
  h(
    "header.bar",
    {},
    h("a.button.round", { href: back, "aria-label": t("common.back") }, icon("back")),
    h("h1", {}, title),
    buttons,
  );

/**
 * Named in the language that it leads to, for someone who cannot read this one.
 * @param {() => unknown} [reword] Fetches the server's sentences again.
 */
export function languageButton(reword) {
  const other = language === "en" ? "es" : "en";
  const change = () => {
    setLanguage(other);
    return reword && Promise.all([loadCatalog(), reword()]);
  };
  return button(LANGUAGE_NAMES[other], change, { lang: other });
}
