/** How a plan becomes a battle. */

import { call } from "../api/http.js";
import { addressOf } from "../battle/device.js";
import { goTo } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { t } from "../phrases/index.js";
import { scenarioOf } from "../scenarios/file.js";
import { saveScenario } from "../scenarios/saving.js";
import { rollForSetUp, wasRolling } from "../sheets/dice.js";
import { armyOf, poolOf, shortName } from "./armies.js";
import { levelOf } from "./choices.js";
import { boardOf } from "./layout.js";
import { changePlan, faultOf, firstPlan, plan, SIDES, usualName } from "./plan.js";

/** @typedef {import("./plan.js").Plan} Plan */

const DEMO_FRONT_UD = 8;

/** @type {Promise<void> | undefined} So that a second tap on a slow server starts no second one. */
let opening;

/**
 * @param {Plan} chosen
 * @param {Board} board
 */
const requestOf = (chosen, board) => ({
  board,
  rules: { ...chosen.rules, level: levelOf(chosen, chosen.map) },
  pool: chosen.exact ? undefined : poolOf(armyOf(chosen.ai)?.cards ?? []),
  table: { ask: chosen.ask },
  first_player: chosen.first,
  player_line: chosen.map ? undefined : chosen.line,
});

/**
 * @param {object} request
 * @param {string} name
 */
function open(request, name) {
  opening ??= call("POST", "v1/sessions/setup", { body: { ...request, name } })
    .then(({ id }) => goTo(addressOf(id)))
    .finally(() => {
      opening = undefined;
    });
  return opening;
}

/**
 * Goes on with the plan as it stands, or says what is wrong with it.
 * @param {(chosen: Plan) => unknown} next
 */
export function ifSound(next) {
  const chosen = plan();
  const fault = faultOf(chosen);
  return fault ? notify(fault, { error: true }) : next(chosen);
}

/** Has the AI set up, and opens the battle. */
export const begin = () =>
  ifSound((chosen) => {
    const start = async (/** @type {object} */ request) => {
      await open(request, chosen.name.trim() || usualName(chosen));
      changePlan({ name: "" });
    };
    const request = requestOf(chosen, boardOf(chosen));
    return chosen.ask.includes("rolls") ? rollForSetUp(request, start) : start(request);
  });

/** A scenario has both armies, so the service first draws and places what the player has not. */
export const savePlanAsScenario = () =>
  ifSound(async (chosen) => {
    const body = requestOf({ ...chosen, ask: [] }, boardOf(chosen));
    /** @type {SetupAnswer} */
    const { board, first_player } = await call("POST", "v1/setup", { body });
    const armies = SIDES.flatMap((side) => armyOf(chosen[side]) ?? []).map(shortName);
    const name = chosen.name.trim() || usualName(chosen);
    const isByDice = !chosen.exact || (chosen.map && !chosen.placesAi);
    const file = scenarioOf({ ...board, first_player }, chosen.rules, name, armies);
    saveScenario(file, isByDice ? t("scenario.aiByDice") : undefined);
  });

/** Takes up the dice again, where a reload came in the middle of them. */
export const resume = () => wasRolling() && plan().ask.includes("rolls") && begin();

/**
 * The sample army against the other built-in one, close enough to fight soon.
 * @param {string} name
 */
export function beginDemo(name) {
  /** @type {Plan} */
  const demo = { ...firstPlan(), map: true, first: "ai" };
  return open(requestOf(demo, boardOf(demo, DEMO_FRONT_UD)), name);
}
