/** Owlbear Rodeo's open scene, as the panel wants it. */

import { OWLBEAR_KEY, owlbear } from "../tabletop.js";
import OBR, { isImage } from "./vendor/sdk.js";

/** @import { Fields, Look } from "../panel/types.js" */

const STATE = "onus-solo/state";
const BATTLE = "onus-solo/battle";

/** @type {Look} */
export async function look() {
  if ((await OBR.player.getRole()) !== "GM") return "notGm";
  if (!(await OBR.scene.isReady())) return "noScene";
  const [images, dpi, metadata, selected] = await Promise.all([
    OBR.scene.items.getItems(isImage),
    OBR.scene.grid.getDpi(),
    OBR.scene.getMetadata(),
    OBR.player.getSelection(),
  ]);
  return {
    tokens: images.map(({ id, name, metadata }) => ({
      id,
      name,
      fields: /** @type {Fields | undefined} */ (metadata[OWLBEAR_KEY]),
    })),
    selected: selected ?? [],
    state: metadata[STATE] ?? {},
    battle: metadata[BATTLE] ?? {},
    read({ squares, ...field }) {
      const { board, updatesTo } = owlbear(images, dpi, { ...field, pixelsPerUd: squares * dpi });
      return {
        board,
        write(after) {
          const updates = updatesTo(after);
          return OBR.scene.items.updateItems(
            updates.map(({ id }) => id),
            (items) => {
              for (const { id, position, rotation, metadata } of updates) {
                const item = items.find((each) => each.id === id);
                if (!item) continue;
                Object.assign(item, { position, rotation });
                // Only ours: another extension may have written its own meanwhile.
                item.metadata[OWLBEAR_KEY] = metadata[OWLBEAR_KEY];
              }
            },
          );
        },
      };
    },
    setFields: (changes) =>
      OBR.scene.items.updateItems([...changes.keys()], (items) => {
        for (const { id, metadata } of items) {
          const fields = changes.get(id);
          if (fields) metadata[OWLBEAR_KEY] = { ...Object(metadata[OWLBEAR_KEY]), ...fields };
          else delete metadata[OWLBEAR_KEY];
        }
      }),
    keep: (state, battle) => OBR.scene.setMetadata({ [STATE]: state, [BATTLE]: battle }),
    select: (id) => OBR.player.select([id], true),
  };
}
