/** Reading a board. */

/** @type {Record<string, number>} How many of each length unit make one UD. */
export const PER_UD = { ud: 1, cm: 5, in: 2 };

const SHORT_ID = 6;
const DEFAULT_TABLE_UD = { width: 24, depth: 18 };

/** @param {Board} board */
export function tableOf(board) {
  const ud = PER_UD[board.length_unit];
  return {
    ud,
    width: board.width ?? DEFAULT_TABLE_UD.width * ud,
    depth: board.depth ?? DEFAULT_TABLE_UD.depth * ud,
  };
}

export const KINDS = ["infantry", "cavalry", "elephant"];

/** The markers of a unit that has not fought yet. */
export const unscathed = () => ({
  wounds: 0,
  status: "steady",
  no_officer: false,
  engaged_with: [],
});

/** @param {Unit} unit */
export const isLost = (unit) => unit.status === "gone" || unit.wounds >= unit.life;

/** @param {Unit} unit */
export const isOnTable = (unit) => !(isLost(unit) || unit.arrives);

/** @param {Unit} unit */
export const isToCome = (unit) => !(isLost(unit) || isOnTable(unit));

/**
 * The first id of this series that is not in use.
 * @param {string} letter
 * @param {{id: string}[]} taken
 */
export function freeId(letter, taken) {
  for (let number = 1; ; number++)
    if (taken.every(({ id }) => id !== letter + number)) return letter + number;
}

/** @param {Board} board */
export const hasMap = (board) =>
  board.units.some((unit) => unit.at) && board.units.filter(isOnTable).every((unit) => unit.at);

/**
 * @param {Board} board
 * @param {string | undefined} id
 */
export const unitOf = (board, id) => board.units.find((unit) => unit.id === id);

/**
 * @param {Board} board
 * @param {Unit} unit
 */
export const enemiesOf = (board, unit) =>
  board.units.filter((other) => other.side !== unit.side && isOnTable(other));

/**
 * What tells namesakes apart, as in the AI's sentences: the id, or a number where that is long.
 * @param {Board} board
 * @param {Unit} unit
 */
export function tagOf(board, { id, name }) {
  const ids = board.units.filter((other) => name && other.name === name).map((other) => other.id);
  if (ids.length < 2) return "";
  return id.length <= SHORT_ID ? id : String(ids.sort().indexOf(id) + 1);
}

/**
 * @param {Board} board
 * @param {string} id
 */
export function nameOf(board, id) {
  const unit = unitOf(board, id);
  const tag = unit && tagOf(board, unit);
  return tag ? `${unit.name} (${tag})` : unit?.name || id;
}

/**
 * @param {Board} board
 * @param {string} id
 * @param {Partial<Unit>} change
 * @returns {Board}
 */
export const withUnit = (board, id, change) => ({
  ...board,
  units: board.units.map((unit) => (unit.id === id ? { ...unit, ...change } : unit)),
});

/** @param {Profile} card */
export const glyphOf = (card) =>
  card.kind === "infantry" && card.ranged && (card.skirmisher || !card.ranged.javelin)
    ? "ranged"
    : card.kind;
