/** What the panel's buttons do: each asks the service, and writes its answer on the scene. */

/** @import { Panel } from "./panel.js" */
/** @import { Table } from "./table.js" */
/** @import { Combat, Fields, OpenCombat, Wire } from "./types.js" */

/** @param {Panel} panel @param {Table} table */
export async function playTurn(panel, table) {
  /** @type {Wire["TurnAnswer"]} */
  const turn = await ask(panel, table, "turn", { include: ["summary", "board"] });
  const shots = turn.shots.map(({ unit, target, range }) => ({
    ...{ unit, enemy: target, role: "attacker", kind: "shooting" },
    range,
  }));
  const melees = turn.melees.map(({ unit, target, event }) => ({
    ...{ unit, enemy: target, role: "attacker", kind: "melee" },
    after_charge: turn.charges.some((each) => each.unit === unit && each.target === target),
    pick: { played: event?.played, text: event?.text ?? panel.say("noEvent") },
  }));
  await record(panel, table, turn, [...shots, ...melees], []);
}

/** Asked twice, it repeats itself. @param {Panel} panel @param {Table} table @param {Combat} combat */
export async function pickEvent(panel, table, combat) {
  const { pick, ...asked } = { ...opened(table, combat), ...combat };
  if (pick) return panel.tell(pick.text);
  /** @type {Wire["EventAnswer"]} */
  const answer = await ask(panel, table, "event", { combat: asked, include: ["summary"] });
  const { played, text } = answer.event;
  await record(panel, table, answer, [
    ...others(table, combat),
    { ...asked, pick: { played, text } },
  ]);
}

/** @param {Panel} panel @param {Table} table @param {Combat} combat */
export async function rollFight(panel, table, combat) {
  const { pick, ...asked } = { ...opened(table, combat), ...combat };
  /** @type {Wire["FightAnswer"]} */
  const fight = await ask(panel, table, "fight", {
    combat: { ...asked, event: pick?.played },
    events: pick ? "later" : "now",
    include: ["summary"],
  }).catch((error) => {
    // The service's own words tell a programmer which field to set.
    throw error.message.includes("`engaged_with`") ? new Error(panel.say("notTouching")) : error;
  });
  await record(panel, table, fight, others(table, combat));
}

/**
 * The tokens keep their places, their numbers and their Generals.
 * @param {Panel} panel @param {Table} table
 */
export async function startAfresh(panel, { scene, units }) {
  const unhurt = { wounds: 0, status: "steady", no_officer: false };
  await scene.setFields(new Map(units.map(({ id }) => [id, unhurt])));
  await scene.keep({}, { ...scene.battle, reports: [], combats: [] });
  const lost = (await panel.look()).units.filter(({ onBoard }) => onBoard?.status === "gone");
  const names = lost.map(({ name }) => name).join(", ");
  if (names) panel.tell(panel.say("stillLost", { names }));
}

/** The General leaves the unit that he was with. @param {Table} table @param {string} id */
export function moveGeneral({ scene, units }, id) {
  const side = units.find((unit) => unit.id === id)?.fields.side;
  const left = units.filter(({ fields }) => fields.side === side && fields.general);
  const changes = new Map(left.map((unit) => [unit.id, { general: false }]));
  return scene.setFields(changes.set(id, { general: true }));
}

/** @param {Panel} panel @param {Table} table @param {string} route @param {Fields} more */
async function ask(panel, table, route, more) {
  const answer = await panel.decide(route, { ...table.request, ...more });
  // The answer would undo what was done meanwhile, or land on another scene.
  const now = await panel.look();
  if (JSON.stringify(now.request) !== JSON.stringify(table.request)) {
    throw new Error(panel.say("changedMeanwhile"));
  }
  return answer;
}

/**
 * All or nothing, so that trying again after a failure repeats no move and no wound.
 * @param {Panel} panel
 * @param {Table} table
 * @param {Wire["TurnAnswer" | "EventAnswer" | "FightAnswer"]} answer
 * @param {OpenCombat[]} combats
 * @param {string[]} earlier The reports to keep.
 */
async function record(
  panel,
  table,
  { board, state, summary = "" },
  combats,
  earlier = table.battle.reports,
) {
  if (board) await table.write(board);
  const reports = [summary.trim(), ...earlier];
  try {
    await table.scene.keep(state, { ...table.scene.battle, reports, combats });
  } catch (error) {
    await (await panel.look()).write(table.request.board);
    throw error;
  }
}

/** @param {Table} table @param {Combat} combat */
function opened({ battle }, { unit, enemy, role, kind }) {
  return battle.combats.find(
    (each) =>
      each.unit === unit && each.enemy === enemy && each.role === role && each.kind === kind,
  );
}

/** @param {Table} table @param {Combat} combat */
function others(table, combat) {
  return table.battle.combats.filter((each) => each !== opened(table, combat));
}
