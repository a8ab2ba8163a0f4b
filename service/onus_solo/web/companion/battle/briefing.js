/** A turn that was played as a briefing: by release 1.0.0, or by another app. */

import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { nameOf } from "../lib/units.js";
import { t } from "../phrases/index.js";
import { stressed, why } from "../sheets/why.js";

/**
 * With the ticks that release 1.0.0 kept on the device, under this print of their briefing.
 * @param {import("./battle.js").Battle} battle
 * @param {SessionBriefing} answer
 */
export function briefing(battle, { turn, briefing: entries, otherwise }) {
  if (!entries.length) return undefined;
  const print = [turn, ...entries.map(({ unit, action, order }) => `${unit} ${action} ${order}`)];
  const { ticks } = battle.notes.get();
  const items = entries.map((entry, index) => {
    const tick = ticks?.of === print.join() ? ticks.entries[index] : undefined;
    const target =
      tick?.target && t("briefing.target", { name: nameOf(battle.board, tick.target) });
    return h(
      "li.played",
      {},
      h("span.emblem", {}, tick ? icon("check") : index + 1),
      h("p", {}, stressed(entry.text), tick && h("strong", {}, ` ${target || t("briefing.done")}`)),
      why(entry),
    );
  });
  return [
    h("p.hint", {}, t("briefing.how")),
    h("ol.box.list", {}, items),
    otherwise && h("p", {}, otherwise),
  ];
}
