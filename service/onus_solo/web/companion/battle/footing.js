/** The ground that a combat is fought on, on the player's word. */

import { h } from "../lib/html.js";
import { nameOf } from "../lib/units.js";
import { button, iconButton, REPEATS, stepper } from "../parts/controls.js";
import { houseNote, MOST_COVER } from "../parts/ground.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { keyOf } from "./attacks.js";

/** @typedef {import("./battle.js").Battle} Battle */

const FIGHTERS = /** @type {const} */ (["unit", "enemy"]);

/**
 * @param {Combat} combat
 * @param {"unit" | "enemy"} who
 * @returns {Footing}
 */
const footingOf = (combat, who) => ({ cover: 0, high_ground: false, ...combat[`${who}_footing`] });

/**
 * @param {Battle} battle
 * @param {CombatRow} listed
 */
export function footingButton(battle, { combat, status }) {
  const off = status !== "open" || battle.guide.stage === "over";
  return iconButton("hill", t("footing.title"), () => openFooting(battle, keyOf(combat)), { off });
}

/**
 * @param {Battle} battle
 * @param {Combat} combat
 */
export function footingWords({ board }, combat) {
  const lines = FIGHTERS.flatMap((who) => {
    const { cover, high_ground: isUphill } = footingOf(combat, who);
    const marks = [cover > 0 && t("terrain.covers", { cover }), isUphill && t("footing.uphill")];
    const said = marks.filter(Boolean).join(" · ");
    return said ? h("p", {}, `${nameOf(board, combat[who])}: ${said}`) : [];
  });
  return lines.length > 0 && h("div.hint.footing", {}, lines);
}

/**
 * @param {Battle} battle
 * @param {string} key
 */
function openFooting(battle, key) {
  openSheet(() => {
    const stored = battle.guide.combats.find(({ combat }) => keyOf(combat) === key);
    if (stored?.status !== "open") return undefined;
    /** @type {Combat} */
    const combat =
      battle.outbox.writes.findLast(({ body }) => body?.combat && keyOf(body.combat) === key)?.body
        .combat ?? stored.combat;
    return {
      title: t("footing.title"),
      body: [
        FIGHTERS.map((who) => fighter(battle, combat, who)),
        houseNote(),
        button(t("common.done"), closeSheet, { class: "primary" }),
      ],
    };
  });
}

/**
 * @param {Battle} battle
 * @param {Combat} combat
 * @param {"unit" | "enemy"} who
 */
function fighter(battle, combat, who) {
  const [name, footing] = [nameOf(battle.board, combat[who]), footingOf(combat, who)];
  const mark = (/** @type {Partial<Footing>} */ change) =>
    battle.fight({ ...combat, [`${who}_footing`]: { ...footing, ...change } }, "add");
  const labels = { less: t("footing.less", { name }), more: t("footing.more", { name }) };
  return h(
    "fieldset.choice",
    {},
    h("legend", {}, name),
    h(
      "div.spread",
      {},
      h(
        "div.row",
        {},
        t("terrain.cover"),
        stepper(labels, footing.cover, MOST_COVER, (cover) => mark({ cover })),
      ),
      combat.kind !== "shooting" &&
        button(t("footing.uphill"), () => mark({ high_ground: !footing.high_ground }), {
          on: footing.high_ground,
          ...REPEATS,
        }),
    ),
  );
}
