/** Reading a board. */

/** How many of each length unit make one UD. */
export const PER_UD = { ud: 1, cm: 5, in: 2 };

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

/** @param {Unit} unit */
export const isOnTable = (unit) => unit.status !== "gone" && unit.wounds < unit.life;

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
 * A unit's name, with its id where another has the same, as in the AI's sentences.
 * @param {Board} board
 * @param {string} id
 */
export function nameOf(board, id) {
  const name = unitOf(board, id)?.name;
  if (!name) return id;
  const shared = board.units.some((other) => other.id !== id && other.name === name);
  return shared ? `${name} (${id})` : name;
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
