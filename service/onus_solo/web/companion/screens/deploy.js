/** Placing the player's army on the map, before the AI sets up against it. */

import { h } from "../lib/html.js";
import { nameOf, withUnit } from "../lib/units.js";
import { Editor } from "../map/editor.js";
import { map, turnButtons } from "../map/map.js";
import { begin, boardOf, changePlan, plan } from "../muster/plan.js";
import { button } from "../parts/controls.js";
import { topBar } from "../parts/frame.js";
import { t } from "../phrases/index.js";

export function deployScreen() {
  const chosen = { ...plan(), map: true };
  let board = chosen.board ?? boardOf(chosen);
  const editor = new Editor({
    board: () => board,
    rules: () => chosen.rules,
    place(id, at) {
      board = withUnit(board, id, { at });
      changePlan({ board });
    },
  });
  const { width, depth } = editor.table;
  const ownHalf = [
    { x: width / 2, y: 0 },
    { x: width / 2, y: depth / 2 },
  ];
  const setUp = () => {
    editor.drop();
    return begin(chosen, board);
  };
  return () => [
    topBar(t("muster.deploy"), "#muster"),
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
        button(t("muster.setUp"), setUp, { class: "primary" }),
      ),
    ),
  ];
}
