/** The scenario of a battle that is under way, and the rulings by which it is scored. */

import { addressOf } from "../battle/device.js";
import { h } from "../lib/html.js";
import { topBar } from "../parts/frame.js";
import { t } from "../phrases/index.js";
import { accountOf } from "../scenarios/source.js";
import { story } from "../scenarios/story.js";
import { rulingBox } from "../sheets/why.js";

/** @param {import("../battle/battle.js").Battle} battle */
export async function aboutScreen(battle) {
  const account = await accountOf(battle.view.meta?.scenario);
  return () => {
    const { board, view } = battle;
    return [
      topBar(view.name || t("home.unnamed"), addressOf(battle.id)),
      h(
        "main.page.stack",
        {},
        h("h2", {}, t("scenario.about")),
        story({ board, rules: view.rules }, account),
        board.objectives && rulingBox("scenario.objective"),
        Boolean(view.rules.turn_limit) && rulingBox("scenario.turn_limit"),
        h("a.button.primary", { href: addressOf(battle.id) }, t("diagram.toBattle")),
      ),
    ];
  };
}
