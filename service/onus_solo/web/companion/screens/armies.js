/** Every army on this device, and those that can be brought back. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { deletedArmies, eraseArmy, restoreArmy } from "../muster/armies.js";
import { forgetLineups } from "../muster/plan.js";
import { armyWords, shelf } from "../muster/shelf.js";
import { button, iconButton } from "../parts/controls.js";
import { goTo, topBar } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { confirm } from "../parts/overlay.js";
import { t } from "../phrases/index.js";

/** @typedef {import("../muster/armies.js").Army} Army */

export function armiesScreen() {
  const deleted = deletedArmies();
  const row = (/** @type {Army} */ army) =>
    h("a.army", { href: `#army/${army.id}` }, armyWords(army), icon("next"));
  return [
    topBar(t("shelf.title"), "#"),
    h(
      "main.page.stack.library",
      {},
      shelf({ heading: "h2", row, made: (army) => goTo(`#army/${army.id}`) }),
      deleted.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, t("shelf.deleted", { count: deleted.length })),
          h("ul.box.list", {}, deleted.map(deletedRow)),
        ),
    ),
  ];
}

/** @param {Army} army */
function deletedRow(army) {
  const { name } = army;
  const restore = () => {
    restoreArmy(army);
    notify(t("army.restored", { name }));
  };
  const erase = () =>
    confirm(
      { title: t("army.erase", { name }), text: t("army.eraseWarning"), yes: t("army.eraseNow") },
      () => {
        eraseArmy(army);
        forgetLineups(army);
      },
    );
  return h(
    "li.spread",
    { key: army.id },
    armyWords(army),
    button(t("army.restore"), restore),
    iconButton("close", t("army.erase", { name }), erase),
  );
}
