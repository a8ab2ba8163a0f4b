/** The first screen, and the one shown when another can't be. */

import { loadCatalog } from "../api/catalog.js";
import { host } from "../api/host.js";
import { call, Refusal } from "../api/http.js";
import { recent } from "../battle/device.js";
import { h } from "../lib/html.js";
import { repaint } from "../lib/paint.js";
import { battleList } from "../muster/battles.js";
import { button, filePicker } from "../parts/controls.js";
import { languageButton, topBar } from "../parts/frame.js";
import { explain } from "../parts/trouble.js";
import { t } from "../phrases/index.js";
import { openFile } from "../scenarios/opening.js";

export function homeScreen() {
  let sessionsOff = false;
  const battles = battleList();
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
        sessionsOff
          ? h("p.warning", { role: "alert" }, t("problem.sessions-off"))
          : [
              starts(),
              battles(),
              filePicker(t("home.import"), ".json,application/json", (file) =>
                openFile(file, "battle"),
              ),
            ],
        h(
          "footer.spread",
          {},
          host.about?.() ?? h("a", { href: "docs" }, t("home.api")),
          languageButton(),
        ),
        h("p.hint", {}, t("home.unofficial")),
      ),
    );
}

/** The screens before a battle are fetched when first wanted, which keeps the first load light. */
export async function loadPlanning() {
  await loadCatalog();
  return import("./planning.js").catch(() => {
    throw new Refusal({ status: 0 });
  });
}

function starts() {
  const isNewcomer = !recent.get().length;
  const demo = async () => (await loadPlanning()).beginDemo(t("home.demo"));
  return [
    isNewcomer && button(t("home.demo"), demo, { class: "primary" }),
    h("a.button", { href: "#muster", class: !isNewcomer && "primary" }, t("home.new")),
    h(
      "div.halves",
      {},
      h("a.button", { href: "#scenarios" }, t("scenarios.title")),
      h("a.button", { href: "#armies" }, t("shelf.title")),
    ),
    !isNewcomer && button(t("home.demo"), demo),
  ];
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

/** @param {Refusal} refusal */
export const failedScreen = (refusal) => [
  topBar("ONUS! solo", "#"),
  h(
    "main.page.stack",
    {},
    h("p.warning", { role: "alert" }, explain(refusal)),
    button(t("common.retry"), () => location.reload()),
  ),
];
