/** What a scenario adds to a battle's screen: its last turn, its objectives and its arrivals. */

import { hasLayout, placeOf } from "../lib/boards.js";
import { groundName, holderOf, isFeature, propertiesOf, withGround } from "../lib/ground.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { hasMap, isToCome, nameOf, unitOf } from "../lib/units.js";
import { choice, iconButton } from "../parts/controls.js";
import {
  describeGround,
  groundWords,
  houseNote,
  lengthWords,
  whenItComes,
  whereItComes,
  worth,
} from "../parts/ground.js";
import { isLasting } from "../parts/notices.js";
import { shortened } from "../parts/trouble.js";
import { t, word } from "../phrases/index.js";
import { stressed, why } from "../sheets/why.js";
import { addressOf } from "./device.js";

/** @typedef {import("./battle.js").Battle} Battle */

/** @param {Battle} battle */
export function lastTurn({ view, board, turn }) {
  if (view.outcome || turn !== view.rules.turn_limit) return undefined;
  const isByWord = board.objectives?.length && !hasMap(board);
  return h("p.warning", {}, t(isByWord ? "stakes.lastTurnMark" : "stakes.lastTurn"));
}

/** @param {Battle} battle */
export const lastingWarnings = ({ view }) =>
  shortened(view.warnings.filter(isLasting).map(({ text }) => text)).map((text) =>
    h("p.warning", {}, text),
  );

/**
 * With no map the service knows no place, so the deployment's is added.
 * @param {Battle} battle
 * @param {Arrival[]} [arrived]
 */
export function arrivals({ board }, arrived = []) {
  const line = (/** @type {Arrival} */ arrival) => {
    const unit = unitOf(board, arrival.unit);
    const where = unit && !arrival.to && placeOf(unit) && ` ${whereItComes(board, unit)}`;
    return h(
      "li.played",
      {},
      h("span.emblem", {}, icon("plus")),
      h("p", {}, stressed(arrival.text), where),
      why(arrival),
    );
  };
  return (
    arrived.length > 0 &&
    h("ul.box.list.arrivals", { "aria-label": t("stakes.arrivals") }, arrived.map(line))
  );
}

/** @param {Battle} battle */
export function stakes(battle) {
  const { board, view, turn } = battle;
  const { objectives = [] } = board;
  const coming = board.units.filter(isToCome).sort((a, b) => Number(a.arrives) - Number(b.arrives));
  const due = (/** @type {Unit} */ unit) =>
    h(
      `li.words.${unit.side}`,
      {},
      h("strong", {}, nameOf(board, unit.id), h("span.mark", {}, word("side", unit.side))),
      h("small", {}, whenItComes(board, unit)),
    );
  return [
    objectives.length > 0 && [
      h("h3", {}, t("stakes.objectives")),
      h(
        "ul.box.list.objectives",
        {},
        objectives.map((each) => h("li", { key: each.id }, holding(battle, each))),
      ),
    ],
    coming.length > 0 &&
      !view.outcome && [
        h("h3", {}, t("stakes.toCome", { turn })),
        h("ul.box.list.coming", {}, coming.map(due)),
      ],
    Boolean(view.meta?.scenario || view.rules.turn_limit || objectives.length) &&
      h("a.button", { href: addressOf(battle.id, "about") }, t("scenario.about")),
    // With a map too, until the first turn: the real table has to be laid out.
    hasLayout(board) &&
      (!hasMap(board) || (Boolean(view.meta?.scenario) && !battle.decision)) &&
      h("a.button", { href: addressOf(battle.id, "diagram") }, icon("ruler"), t("diagram.title")),
  ];
}

/**
 * A map shows who holds it. Without one, the player says.
 * @param {Battle} battle
 * @param {Objective} objective
 */
function holding(battle, objective) {
  if (hasMap(battle.board)) return groundWords(objective, battle.view.score);
  return choice(
    t("objective.whoHolds", {
      name: groundName(objective),
      worth: worth(objective),
      radius: lengthWords(battle.board, objective.radius),
    }),
    [
      ["player", word("side", "player")],
      [undefined, t("objective.nobody")],
      ["ai", word("side", "ai")],
    ],
    objective.held_by,
    (side) => battle.changeBoard((board) => withGround(board, { ...objective, held_by: side })),
  );
}

/**
 * What the feature or the objective that was tapped does.
 * @param {Battle} battle
 * @param {import("../map/editor.js").Editor} editor
 */
export function groundStrip({ view: { score } }, editor) {
  const picked = editor.pickedGround;
  if (!picked) return undefined;
  const close = () => {
    editor.selected = "";
  };
  const isFree = !isFeature(picked) && !holderOf(score, picked);
  return h(
    "div.selection",
    { role: "status" },
    h(
      "div.spread",
      {},
      groundWords(picked, score),
      h(
        "div.row.beside",
        {},
        why({ ...rulingsOf(picked), text: describeGround(picked, score) }),
        iconButton("close", t("common.close"), close),
      ),
    ),
    isFeature(picked) && houseNote(),
    isFree && h("p.hint", {}, t("objective.free")),
  );
}

/** @param {import("../lib/ground.js").Ground} ground */
function rulingsOf(ground) {
  if (!isFeature(ground)) return { rule: "scenario.objective" };
  const has = propertiesOf(ground);
  const [rule = "terrain.slow", ...also] = [
    has.closed_to.length > 0 && "terrain.closed",
    has.move_cost > 1 && "terrain.slow",
    has.blocks_sight && "terrain.sight",
    has.cover > 0 && "terrain.cover",
    has.high_ground && "terrain.high_ground",
  ].filter((id) => id !== false);
  return { rule, also };
}
