/** The first screen, and the one shown when another can't be. */

import { loadCatalog } from "../api/catalog.js";
import { call } from "../api/http.js";
import { addressOf, recent } from "../battle/device.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { repaint } from "../lib/paint.js";
import { beginDemo } from "../muster/plan.js";
import { button, filePicker } from "../parts/controls.js";
import { goTo, languageButton, topBar } from "../parts/frame.js";
import { explain } from "../parts/trouble.js";
import { language, t } from "../phrases/index.js";

export function homeScreen() {
  let sessionsOff = false;
  call("GET", "health/ready").then(
    (health) => {
      sessionsOff = health?.store === "off";
      repaint();
    },
    () => {},
  );
  return () =>
    h(
      "main.home",
      {},
      h("header.hero", {}, battleLine(), h("h1", {}, "ONUS! solo"), h("p", {}, t("home.tagline"))),
      h(
        "div.page.stack",
        {},
        sessionsOff ? h("p.warning", { role: "alert" }, t("problem.sessions-off")) : starts(),
        h("footer.spread", {}, h("a", { href: "docs" }, t("home.api")), languageButton()),
        h("p.hint", {}, t("home.unofficial")),
      ),
    );
}

function starts() {
  const demo = async () => {
    await loadCatalog();
    await beginDemo();
  };
  const load = async (/** @type {File} */ file) => {
    const { id } = await call("POST", "v1/sessions/import", { body: file });
    goTo(addressOf(id));
  };
  const battles = recent.get();
  return [
    button(t("home.demo"), demo, { class: !battles.length && "primary" }),
    h("a.button", { href: "#muster", class: battles.length > 0 && "primary" }, t("home.new")),
    filePicker(t("home.import"), ".json,application/json", load),
    battles.length > 0 && [
      h("h2", {}, t("home.continue")),
      h("ul.box.list", {}, battles.map(entry)),
    ],
  ];
}

/** @param {import("../battle/device.js").Recent} battle */
function entry({ id, turn, player, ai, at }) {
  const when = new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const title = turn ? t("battle.turn", { turn }) : t("battle.setUp");
  const words = [
    h("strong", {}, title),
    h("small", {}, `${t("home.left", { player, ai })} · ${when}`),
  ];
  return h(
    "li",
    {},
    h("a.spread.recent", { href: addressOf(id) }, h("span.words", {}, words), icon("next")),
  );
}

/** Two lines of cards about to meet. */
function battleLine() {
  const rank = (/** @type {string} */ side, /** @type {number[]} */ ys) =>
    ys.map((y, file) => h(`rect.${side}`, { x: 4 + 40 * file, y, width: 34, height: 22, rx: 2 }));
  return h(
    "svg",
    { viewBox: "0 0 202 108", "aria-hidden": true },
    rank("theirs", [26, 10, 4, 10, 26]),
    rank("ours", [82, 82, 82, 82, 82]),
    h("path", { d: "M21 54v20m-6-7 6 7 6-7M101 32v42m-6-7 6 7 6-7M181 54v20m-6-7 6 7 6-7" }),
  );
}

/** @param {import("../api/http.js").Refusal} refusal */
export const failedScreen = (refusal) => [
  topBar("ONUS! solo", "#"),
  h(
    "main.page.stack",
    {},
    h("p.warning", { role: "alert" }, explain(refusal)),
    button(t("common.retry"), () => location.reload()),
  ),
];
