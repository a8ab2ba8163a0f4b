/** Placing the player's army on the map, and perhaps the AI's, before the battle starts. */

import { h } from "../lib/html.js";
import { nameOf } from "../lib/units.js";
import { Editor } from "../map/editor.js";
import { map, turnButtons } from "../map/map.js";
import { boardOf, isPlaced, place } from "../muster/layout.js";
import { changeLineup, lineupOf, plan, SIDES } from "../muster/plan.js";
import { begin } from "../muster/start.js";
import { button } from "../parts/controls.js";
import { topBar } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { t } from "../phrases/index.js";

export function deployScreen() {
  let chosen = plan();
  let board = boardOf(chosen);
  /** The editor asks for the board many times in each paint, so it is made only on a change. */
  const refresh = () => {
    chosen = plan();
    board = boardOf(chosen);
  };
  const editor = new Editor({
    board: () => board,
    rules: () => chosen.rules,
    place(id, at) {
      place(id, at);
      refresh();
    },
  });
  const setUp = () => {
    editor.drop();
    return begin();
  };
  const placedSides = () => SIDES.filter((side) => isPlaced(chosen, side));
  const lineUp = () => {
    editor.drop();
    const [before, sides] = [chosen, placedSides()];
    for (const side of sides) changeLineup(side, () => ({ places: undefined }));
    editor.lookAfresh();
    const action = () => {
      for (const side of sides) changeLineup(side, () => lineupOf(before, side), before[side]);
    };
    notify(t("deploy.linedUp"), { remedy: { label: t("common.undo"), action } });
  };
  return () => {
    if (!editor.held) refresh();
    const both = isPlaced(chosen, "ai");
    const { width, depth } = editor.table;
    const ownHalf = [0, depth / 2].map((y) => ({ x: width / 2, y }));
    const isMoved = placedSides().some((side) => lineupOf(chosen, side).places);
    return [
      topBar(t(both ? "muster.deployBoth" : "muster.deploy"), "#muster"),
      h(
        "main.deploy",
        {},
        map(editor, { focus: [...ownHalf, ...editor.cards().map((unit) => unit.at)] }),
        h(
          "div.stack",
          {},
          editor.selected
            ? h(
                "div.spread",
                {},
                h("strong", {}, nameOf(board, editor.selected)),
                h("div.row", {}, turnButtons(editor)),
              )
            : h("p.spread.hint", {}, t("deploy.hint")),
          h(
            "div.pair",
            {},
            button(t("deploy.lineUp"), lineUp, { off: !isMoved }),
            button(t(both ? "dice.start" : "muster.setUp"), setUp, { class: "primary" }),
          ),
        ),
      ),
    ];
  };
}
