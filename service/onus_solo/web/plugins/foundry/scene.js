/** The scene that Foundry VTT shows, as the panel wants it. */

import { foundry } from "../tabletop.js";

/** @import { Look } from "../panel/types.js" */

/** @type {Look} */
export async function look() {
  const scene = canvas?.scene;
  if (!game.user?.isGM) return "notGm";
  if (!scene) return "noScene";
  return {
    tokens: scene.tokens.contents.flatMap(({ id, name, flags }) =>
      id ? { id, name, fields: structuredClone(flags.world?.onus ?? undefined) } : [],
    ),
    selected: canvas?.tokens?.controlled.map((token) => token.id) ?? [],
    // As text, because Foundry merges an object into the flag that it replaces.
    state: JSON.parse(scene.getFlag("world", "onusState") ?? "{}"),
    battle: JSON.parse(scene.getFlag("world", "onusBattle") ?? "{}"),
    read({ squares, front }) {
      const { board, updatesTo, options } = foundry(scene, {
        front,
        pixelsPerUd: squares * scene.dimensions.size,
        defeated: CONFIG.specialStatusEffects.DEFEATED,
      });
      return {
        board,
        write: (after) => scene.updateEmbeddedDocuments("Token", updatesTo(after), options),
      };
    },
    setFields: (changes) =>
      scene.updateEmbeddedDocuments(
        "Token",
        [...changes].map(([_id, onus]) => ({ _id, flags: { world: { onus } } })),
      ),
    keep: (state, battle) =>
      scene.update({
        flags: { world: { onusState: JSON.stringify(state), onusBattle: JSON.stringify(battle) } },
      }),
    select: async (id) => scene.tokens.get(id)?.object?.control({ releaseOthers: true }),
  };
}
