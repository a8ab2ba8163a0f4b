/** A battle being planned, and how it becomes a session. */

import { cardSize } from "../api/catalog.js";
import { call } from "../api/http.js";
import { converse } from "../api/questions.js";
import { addressOf, notesOf } from "../battle/device.js";
import { remembered } from "../lib/storage.js";
import { PER_UD } from "../lib/units.js";
import { goTo } from "../parts/frame.js";
import { armies, armyOf, fielded } from "./armies.js";

/**
 * @typedef {object} Plan
 * @property {string} source The list that the player's army came from.
 * @property {PoolCard[]} army `copies` is how many are fielded.
 * @property {string} general The name of the card that the player's General joins.
 * @property {string} opponent The list that the AI draws from.
 * @property {boolean} map
 * @property {string[]} ask
 * @property {"cm" | "in"} unit
 * @property {number} width In UD.
 * @property {number} depth
 * @property {number} leadership
 * @property {number} [line] Cards in the player's front rank, without a map.
 * @property {Unit["side"]} [first]
 * @property {Partial<Rules>} rules
 * @property {Board} [board] The player's army as deployed on the map so far.
 */

const FRONT_UD = 3;
const DEMO_FRONT_UD = 8;
const GAP_UD = 0.25;

/** @type {Promise<void> | undefined} So that a double tap starts one battle. */
let beginning;

const saved = remembered("plan", /** @type {Partial<Plan>} */ ({}));

/** @returns {Plan} */
function firstPlan() {
  const [own, other = own] = armies();
  return {
    source: own.id,
    army: fielded(own),
    general: "",
    opponent: other.id,
    map: false,
    ask: [],
    unit: "cm",
    width: 24,
    depth: 18,
    leadership: 6,
    rules: {},
  };
}

/** @returns {Plan} */
export const plan = () => ({ ...firstPlan(), ...saved.get() });

/** @param {Partial<Plan>} change */
export const changePlan = (change) => saved.update((old) => ({ ...old, ...change }));

/**
 * The card chosen for the General, else the costliest.
 * @param {Plan} chosen
 */
export function generalsCard({ army, general }) {
  const cards = army.filter((card) => card.copies).sort((a, b) => b.points - a.points);
  return cards.find((card) => card.name === general) ?? cards.at(0);
}

/**
 * The player's army on an empty table; with a map, in ranks about the middle.
 * @param {Plan} chosen
 * @param {number} [front] From the player's edge to the front rank, in UD.
 * @returns {Board}
 */
export function boardOf(chosen, front = FRONT_UD) {
  const leader = generalsCard(chosen);
  const cards = chosen.army.flatMap((card) => {
    const { copies, ...profile } = card;
    return Array.from({ length: copies }, (_, copy) => ({
      ...profile,
      general: card === leader && copy === 0,
    }));
  });
  const ud = PER_UD[chosen.unit];
  const places = ranks(cards.length, chosen, front);
  return {
    length_unit: chosen.unit,
    width: chosen.width * ud,
    depth: chosen.depth * ud,
    ai_leadership: chosen.leadership,
    units: cards.map((card, index) => ({
      ...card,
      id: `p${index + 1}`,
      side: "player",
      wounds: 0,
      status: "steady",
      no_officer: false,
      engaged_with: [],
      at: chosen.map ? { x: places[index].x * ud, y: places[index].y * ud, facing: 0 } : undefined,
    })),
  };
}

/**
 * @param {number} count
 * @param {Plan} chosen
 * @param {number} front
 */
function ranks(count, { width, depth, rules }, front) {
  const card = cardSize(rules);
  const [across, back] = [card.width + GAP_UD, card.depth + GAP_UD];
  const abreast = Math.max(1, Math.floor(width / across));
  const first = Math.max(front - card.depth / 2, (Math.ceil(count / abreast) - 0.5) * back);
  return Array.from({ length: count }, (_, index) => {
    const rank = Math.floor(index / abreast);
    const files = Math.min(abreast, count - rank * abreast);
    const x = width / 2 + ((index % abreast) - (files - 1) / 2) * across;
    return { x, y: Math.min(depth, first - rank * back) };
  });
}

/**
 * Has the AI set up against this board, and opens the battle.
 * @param {Plan} chosen
 * @param {Board} board
 */
export function begin(chosen, board) {
  beginning ??= setUp(chosen, board).finally(() => {
    beginning = undefined;
  });
  return beginning;
}

/**
 * @param {Plan} chosen
 * @param {Board} board
 */
async function setUp(chosen, board) {
  const { rules, ask, map } = chosen;
  const { pool } = armyOf(chosen.opponent) ?? armies()[0];
  const request = { board, rules, pool, table: { ask }, first_player: chosen.first };
  /** @type {SetupAnswer} */
  const setup = await converse(
    (body, seed) => call("POST", "v1/setup", { body: { ...body, state: { seed } } }),
    { ...request, player_line: map ? undefined : chosen.line },
  );
  const units = setup.board.units.map((unit) => ({ ...unit, at: map ? unit.at : undefined }));
  const body = { board: { ...setup.board, units }, state: setup.state, rules };
  const { id } = await call("POST", "v1/sessions", { body });
  const { steps, warnings, first_player: first } = setup;
  notesOf(id).put({ setup: { steps, warnings, first }, ask });
  goTo(addressOf(id));
}

/** The sample army against the other built-in one, close enough to fight soon. */
export function beginDemo() {
  /** @type {Plan} */
  const demo = { ...firstPlan(), map: true, first: "ai" };
  return begin(demo, boardOf(demo, DEMO_FRONT_UD));
}
