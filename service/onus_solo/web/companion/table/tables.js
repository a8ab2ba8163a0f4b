/** The three things that keep a board for the workbench: the plan, a scenario and a battle. */

import { call, Refusal } from "../api/http.js";
import { measuredIn } from "../lib/boards.js";
import { repaint } from "../lib/paint.js";
import { withUnit } from "../lib/units.js";
import { boardOf, keepScenarioRules, place } from "../muster/layout.js";
import { changePlan, plan } from "../muster/plan.js";
import { isLasting } from "../parts/notices.js";
import { language } from "../phrases/index.js";
import { boardIn, withBoard } from "../scenarios/file.js";
import { keepScenario, keptScenario } from "../scenarios/kept.js";

/** @typedef {import("./workbench.js").Table} Table */

/** @returns {Table} */
export function tableOfPlan() {
  const [board, rules] = [() => boardOf(plan()), () => plan().rules];
  const { undoer, undoably } = history(() => {
    const { lineups, terrain, objectives, rules } = plan();
    return { lineups, terrain, objectives, rules };
  }, changePlan);
  return {
    name: "plan",
    board,
    rules,
    change: (change) => undoably(() => keepScenarioRules(change(board()))),
    place: (id, at) => undoably(() => place(id, at)),
    limitTurns: (turns) => undoably(() => changePlan({ rules: { ...rules(), turn_limit: turns } })),
    undoer,
    warnings: inspector(),
  };
}

/**
 * @param {string} id
 * @param {Scenario} opened It stands in if another tab deletes the scenario.
 * @returns {Table}
 */
export function tableOfScenario(id, opened) {
  const file = () => keptScenario(id) ?? opened;
  const keep = (/** @type {Scenario} */ changed) => keepScenario(id, changed);
  const board = () => measuredIn(boardIn(file()), plan().unit);
  const { undoer, undoably } = history(file, keep);
  /** @type {Table["change"]} */
  const change = (made) => undoably(() => keep(withBoard(file(), made(board()))));
  return {
    name: id,
    board,
    rules: () => file().rules ?? {},
    change,
    place: (unit, at) => change((old) => withUnit(old, unit, { at })),
    limitTurns: (turns) =>
      undoably(() => keep({ ...file(), rules: { ...file().rules, turn_limit: turns } })),
    undoer,
    warnings: inspector(),
  };
}

/**
 * @param {import("../battle/battle.js").Battle} battle
 * @returns {Table}
 */
export function tableOfBattle(battle) {
  // Undo here takes back what was changed here, and none of the play before it.
  let made = 0;
  const counted = (/** @type {unknown} */ write) => {
    made += Number(write !== undefined);
    return write;
  };
  const undo = () => {
    made -= 1;
    return battle.travel("undo");
  };
  return {
    name: battle.id,
    board: () => battle.board,
    rules: () => battle.view.rules,
    change: (change) => counted(battle.changeBoard(change)),
    place: (id, at) => counted(battle.place(id, at)),
    limitTurns: (turns) => counted(battle.changeRules(battle.view, { turn_limit: turns })),
    undoer: () => (made > 0 ? undo : undefined),
    warnings: () => battle.view.warnings.filter(isLasting).map(({ text }) => text),
    score: () => battle.view.score,
  };
}

/**
 * @template T
 * @param {() => T} get
 * @param {(earlier: T) => unknown} set
 */
function history(get, set) {
  /** @type {T[]} */
  const earlier = [];
  const undo = () => set(/** @type {T} */ (earlier.pop()));
  return {
    undoer: () => (earlier.length ? undo : undefined),
    undoably(/** @type {() => unknown} */ action) {
      earlier.push(get());
      action();
    },
  };
}

/**
 * What the service says of a board that it does not keep. It is asked again after each change.
 * @returns {Table["warnings"]}
 */
function inspector() {
  let asked = "";
  /** @type {string[]} */
  let said = [];
  return (board, rules) => {
    const asking = JSON.stringify([board, rules, language]);
    if (asking !== asked && board.units.length) {
      asked = asking;
      void inspect(board, rules).then((texts) => {
        if (asked === asking) said = texts;
        repaint();
      });
    }
    return said;
  };
}

/**
 * @param {Board} board
 * @param {Partial<Rules>} rules
 * @returns {Promise<string[]>}
 */
async function inspect(board, rules) {
  try {
    /** @type {{warnings: Notice[]}} */
    const { warnings } = await call("POST", "v1/melee", { body: { board, rules }, tries: 1 });
    return warnings.filter(isLasting).map(({ text }) => text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.problem.errors?.map(({ detail }) => detail) ?? [];
  }
}
