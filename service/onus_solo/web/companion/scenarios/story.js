/** What a scenario is about: its account, its armies, and how it is won. */

import { catalog } from "../api/catalog.js";
import { h } from "../lib/html.js";
import { isToCome, tableOf } from "../lib/units.js";
import { lengthWords } from "../parts/ground.js";
import { t } from "../phrases/index.js";

/**
 * @param {ScenarioStart} start
 * @param {string} [account]
 * @param {string} [note]
 */
export const story = (start, account, note) =>
  h(
    "section.stack.story",
    {},
    account && h("p.account", {}, account),
    note && h("p.hint", {}, note),
    h(
      "ul.facts",
      {},
      facts(start).map((fact) => h("li", {}, fact)),
    ),
  );

/** @param {ScenarioStart} start */
function facts({ board, rules }) {
  const table = tableOf(board);
  const [width, depth] = [table.width, table.depth].map((length) => lengthWords(board, length));
  const army = (/** @type {"ai" | "player"} */ side) => {
    const units = board.units.filter((unit) => unit.side === side);
    const points = units.reduce((sum, unit) => sum + unit.points, 0);
    const later = units.filter(isToCome).length;
    const said = t(`scenario.army.${side}`, { units: units.length, points });
    return later ? `${said} · ${t("scenario.later", { count: later })}` : said;
  };
  const endings = catalog()
    .rules.settings.find(({ name }) => name === "victory")
    ?.options.filter(({ value }) => rules.victory.includes(value))
    .map(({ label }) => label);
  return [
    army("player"),
    army("ai"),
    t(board.first_player === "player" ? "scenario.youStart" : "scenario.aiStarts"),
    rules.turn_limit ? t("scenario.limit", { turns: rules.turn_limit }) : [],
    endings?.length ? t("scenario.endings", { endings: endings.join(" · ") }) : [],
    t("diagram.table", { width, depth }),
  ].flat();
}
