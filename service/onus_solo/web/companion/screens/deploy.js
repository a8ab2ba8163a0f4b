/** The table of a planned battle: its ground, and with a map, the armies that the player places. */

import { h } from "../lib/html.js";
import { isPlaced } from "../muster/layout.js";
import { changeLineup, lineupOf, plan, SIDES } from "../muster/plan.js";
import { begin, savePlanAsScenario } from "../muster/start.js";
import { button, iconButton } from "../parts/controls.js";
import { topBar } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { t } from "../phrases/index.js";
import { tableOfPlan } from "../table/tables.js";
import { Workbench } from "../table/workbench.js";

export function deployScreen() {
  const bench = new Workbench(tableOfPlan());
  const { editor } = bench;
  const settled = (/** @type {() => unknown} */ action) => () => {
    editor.drop();
    return action();
  };
  const placedSides = () => SIDES.filter((side) => isPlaced(plan(), side));
  const lineUp = () => {
    const [before, sides] = [plan(), placedSides()];
    for (const side of sides) changeLineup(side, () => ({ places: undefined }));
    editor.lookAfresh();
    const action = () => {
      for (const side of sides) changeLineup(side, () => lineupOf(before, side), before[side]);
    };
    notify(t("deploy.linedUp"), { remedy: { label: t("common.undo"), action } });
  };
  return () => {
    const chosen = plan();
    const both = isPlaced(chosen, "ai");
    const isMoved = placedSides().some((side) => lineupOf(chosen, side).places);
    const foot = h(
      "div.pair",
      {},
      chosen.map
        ? button(t("deploy.lineUp"), settled(lineUp), { off: !isMoved })
        : h("a.button", { href: "#muster" }, t("common.done")),
      button(t(both ? "dice.start" : "muster.setUp"), settled(begin), { class: "primary" }),
    );
    const title = !chosen.map ? "map.label" : both ? "muster.deployBoth" : "muster.deploy";
    const save = iconButton("keep", t("scenario.save"), settled(savePlanAsScenario));
    const view = bench.view(foot, chosen.map && !chosen.terrain && !chosen.objectives);
    return [topBar(t(title), "#muster", [bench.undoButton(), save]), view];
  };
}
