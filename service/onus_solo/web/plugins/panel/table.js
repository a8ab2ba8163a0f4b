/** One look at the scene, with the battle's settings filled in and its board read. */

/** @import { Battle, Fields, Scene, Tabletop } from "./types.js" */

const LONGEST_NAME = 80;

/** @typedef {ReturnType<typeof tableOf>} Table */
/** @typedef {Table["units"][number]} UnitToken */

/** @param {Scene} scene @param {Tabletop} tabletop */
export function tableOf(scene, tabletop) {
  /** @type {Battle} */
  const battle = {
    level: "booklet",
    leadership: 6,
    field: { squares: 1, ...tabletop.field },
    reports: [],
    combats: [],
    ...scene.battle,
  };
  const { board, write } = scene.read(battle.field);
  const units = toldApart(
    scene.tokens.flatMap(({ id, name, fields }) =>
      fields ? { id, name: String(fields.name || name), fields } : [],
    ),
  ).map((unit) => ({ ...unit, onBoard: board.units.find(({ id }) => id === unit.id) }));
  const named = units.flatMap(({ name, onBoard }) => (onBoard ? { ...onBoard, name } : []));
  return {
    scene,
    battle,
    units,
    selected: units.filter(({ id }) => scene.selected.includes(id)),
    write,
    request: {
      board: { ...board, units: named, ai_leadership: battle.leadership },
      state: scene.state,
      rules: { level: battle.level },
    },
  };
}

/**
 * Numbers those that share a name. The service would add their ids, which no player can see.
 * @param {{id: string, name: string, fields: Fields}[]} units
 */
function toldApart(units) {
  return units.map((unit) => {
    const alike = units.filter(({ name }) => name === unit.name);
    const number = alike.length > 1 ? ` ${alike.indexOf(unit) + 1}` : "";
    const name = [...unit.name].slice(0, LONGEST_NAME - number.length).join("") + number;
    return { ...unit, name: name.trim() };
  });
}
