/** The way into the screens that lead up to a battle or set out its table. They load together. */

import { addressOf } from "../battle/device.js";
import { act } from "../lib/paint.js";
import { adoptOldStorage } from "../muster/legacy.js";
import { faultOf, plan, SIDES } from "../muster/plan.js";
import { resume } from "../muster/start.js";
import { t } from "../phrases/index.js";
import { aboutScreen } from "./about.js";
import { armiesScreen } from "./armies.js";
import { armyScreen } from "./army.js";
import { deployScreen } from "./deploy.js";
import { diagramScreen } from "./diagram.js";
import { musterScreen } from "./muster.js";
import { scenarioScreen } from "./scenario.js";
import { scenariosScreen } from "./scenarios.js";
import { tableScreen } from "./table.js";

export { beginDemo } from "../muster/start.js";

/**
 * @param {string} name
 * @param {string} [id]
 * @param {string} [part]
 * @returns {Promise<() => import("../lib/html.js").Content>}
 */
export async function screenAt(name, id = "", part = "") {
  adoptOldStorage();
  if (name === "#armies") return armiesScreen;
  if (name === "#scenarios") return scenariosScreen();
  if (name === "#scenario") return scenarioScreen(id, part);
  if (name === "#army") {
    const side = SIDES.find((one) => one === part);
    return armyScreen(id, side);
  }
  // Forward may lead to the map after the plan has stopped having one.
  const deploys = name === (plan().map ? "#deploy" : "#ground") && !faultOf(plan());
  if (!deploys) history.replaceState(history.state, "", "#muster");
  void act(resume);
  return deploys ? deployScreen() : musterScreen;
}

/**
 * @param {import("../battle/battle.js").Battle} battle
 * @param {string} part
 */
export async function screenOf(battle, part) {
  if (part === "table") return tableScreen(battle);
  if (part === "about") return aboutScreen(battle);
  const read = () => ({ board: battle.board, rules: battle.view.rules });
  return diagramScreen(read, addressOf(battle.id), t("diagram.toBattle"));
}
