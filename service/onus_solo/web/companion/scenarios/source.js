/** A scenario to be played, whether it is built in or kept on this device. */

import { call } from "../api/http.js";
import { addressOf } from "../battle/device.js";
import { hasLayout, measuredIn, withoutPlaces } from "../lib/boards.js";
import { holderOf } from "../lib/ground.js";
import { remembered } from "../lib/storage.js";
import { hasMap } from "../lib/units.js";
import { levelOf } from "../muster/choices.js";
import { plan } from "../muster/plan.js";
import { goTo } from "../parts/frame.js";
import { headingOf, translated } from "./file.js";
import { keptScenario } from "./kept.js";

/**
 * @typedef {object} Source
 * @property {string} id
 * @property {Scenario} file
 * @property {string} [note] On a built-in one: whose its layout and its numbers are.
 * @property {ScenarioStart[]} starts For the player of each army.
 */

/** Which of a scenario's two armies the player takes. */
export const ownArmy = remembered("own-army", 0);

/** @returns {Promise<ScenariosAnswer>} */
export const builtInScenarios = () => call("GET", "v1/scenarios");

/**
 * @param {string} id
 * @returns {Promise<Source | undefined>}
 */
export async function sourceOf(id) {
  const kept = keptScenario(id);
  const listed = kept ? undefined : await builtInScenarios();
  if (listed?.scenarios.every((one) => one.id !== id)) return undefined;
  /** @type {Scenario} */
  const file = kept ?? (await call("GET", `v1/scenarios/${id}/file`));
  const against = (/** @type {{id: string}} */ { id: ai }) =>
    kept
      ? call("POST", `v1/scenarios?ai=${ai}`, { body: kept })
      : call("GET", `v1/scenarios/${id}?ai=${ai}`);
  const starts = await Promise.all(file.armies.toReversed().map(against));
  return { id, file, note: listed?.note, starts };
}

/**
 * None for a scenario that is kept on another device.
 * @param {unknown} id From a battle's `meta`, in which any client may write.
 */
export async function accountOf(id) {
  const kept = keptScenario(String(id));
  if (kept) return translated(kept).text;
  return (await builtInScenarios()).scenarios.find((one) => one.id === id)?.text;
}

/**
 * From the player's side of the table, in the lengths of their ruler.
 * @param {Source} source
 */
export function startOf({ starts }) {
  const { board, rules } = starts[ownArmy.get()];
  return { board: measuredIn(board, plan().unit), rules };
}

/**
 * With no map, the battle opens at its diagram, since the table has to be laid out first.
 * @param {Source} source
 */
export async function play(source) {
  const [{ board, rules }, { map, ask }] = [startOf(source), plan()];
  const { name, armies } = headingOf(translated(source.file));
  const isMapped = map && hasMap(board);
  const meta = { scenario: source.id, armies: ownArmy.get() ? armies.toReversed() : armies };
  const played = isMapped ? board : withoutPlaces(await withHolders({ board, rules }));
  const level = levelOf(plan(), isMapped);
  const body = { board: played, rules: { ...rules, level }, name, ask, meta };
  const { id } = await call("POST", "v1/sessions", { body });
  await goTo(addressOf(id, !isMapped && hasLayout(board) ? "diagram" : undefined));
}

/**
 * Who holds each objective as the armies are deployed. From then on, with no map, the player says.
 * @param {ScenarioStart} start
 */
async function withHolders(start) {
  const { board } = start;
  if (!board.objectives || !hasMap(board)) return board;
  const { score } = await call("POST", "v1/melee", { body: { ...start, include: ["board"] } });
  const objectives = board.objectives.map((each) => ({ ...each, held_by: holderOf(score, each) }));
  return { ...board, objectives };
}
