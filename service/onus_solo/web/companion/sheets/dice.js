/** Asking for the set-up's dice, one at a time. Any of them can be corrected before the start. */

import { h } from "../lib/html.js";
import { die } from "../lib/icons.js";
import { rehearse, rolling, withRolls } from "../muster/rolls.js";
import { button } from "../parts/controls.js";
import { closeSheet, isSheetOpen, openSheet } from "../parts/overlay.js";
import { t, word } from "../phrases/index.js";

/** @typedef {import("../muster/rolls.js").Roll} Roll */

const FACES = [1, 2, 3, 4, 5, 6];

export const wasRolling = () => rolling.get().at === location.hash;

/** @param {Partial<import("../muster/rolls.js").Rolling>} change */
const keep = (change) => rolling.update((old) => ({ ...old, ...change }));

/**
 * @param {{table: object}} request
 * @param {(request: object) => Promise<void>} start
 */
export async function rollForSetUp(request, start) {
  const at = location.hash;
  let now = await rehearse(request, rolling.get().rolls, 0);
  if (location.hash !== at || isSheetOpen()) return;
  /** @type {number | undefined} */
  let correcting;
  let isBusy = false;

  /** @param {() => Promise<void>} action */
  async function alone(action) {
    isBusy = true;
    await action().finally(() => {
      isBusy = false;
    });
  }
  /** @type {(index: number, roll: Roll) => Promise<void>} */
  const answer = (index, roll) =>
    alone(async () => {
      const rolls = [...now.rolls.toSpliced(index, 1, roll), ...now.spare];
      keep({ rolls });
      now = await rehearse(request, rolls, index + 1);
      correcting = undefined;
    });
  const finish = () =>
    alone(async () => {
      await start(withRolls(request, now.rolls));
      rolling.set({ rolls: [] });
    });
  /** @type {(roll: Roll, index: number) => import("../lib/html.js").Content} */
  const given = (roll, index) => {
    const isOn = index === correcting;
    const toggle = () => {
      correcting = isOn ? undefined : index;
    };
    const label = [die(roll.face), word("dice", roll.name)];
    return button(label, toggle, { on: isOn, off: isBusy });
  };

  if (!now.need && !now.rolls.length) return finish();
  keep({ at });
  openSheet(() => {
    const index = correcting ?? now.rolls.length;
    const asked = now.rolls.at(index) ?? now.need;
    const faces = (/** @type {Omit<Roll, "face">} */ { name, text }) =>
      FACES.map((face) =>
        button(die(face), () => answer(index, { name, text, face }), { off: isBusy }),
      );
    return {
      key: `dice ${index}`,
      title: asked?.text ?? t("dice.done"),
      dismiss() {
        keep({ at: undefined });
        closeSheet();
      },
      body: [
        now.rolls.length > 0 && [
          h("p.hint", {}, t("dice.correct")),
          h("div.row.rolled", {}, now.rolls.map(given)),
        ],
        asked
          ? h("div.answers.face", {}, faces(asked))
          : button(t("dice.start"), finish, { class: "primary", off: isBusy }),
      ],
    };
  });
}
