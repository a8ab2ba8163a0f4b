/** The way into the screens between the first one and a battle. They are loaded together. */

import { act } from "../lib/paint.js";
import { adoptOldStorage } from "../muster/legacy.js";
import { faultOf, plan, SIDES } from "../muster/plan.js";
import { resume } from "../muster/start.js";
import { armiesScreen } from "./armies.js";
import { armyScreen } from "./army.js";
import { deployScreen } from "./deploy.js";
import { musterScreen } from "./muster.js";

export { beginDemo } from "../muster/start.js";

/**
 * @param {string} name
 * @param {string} [id]
 * @param {string} [from]
 * @returns {() => import("../lib/html.js").Content}
 */
export function screenAt(name, id = "", from = "") {
  adoptOldStorage();
  if (name === "#armies") return armiesScreen;
  if (name === "#army") {
    const side = SIDES.find((one) => one === from);
    return armyScreen(id, side);
  }
  // Forward may lead to the map after the plan has stopped having one.
  const deploys = name === "#deploy" && plan().map && !faultOf(plan());
  if (!deploys) history.replaceState(history.state, "", "#muster");
  void act(resume);
  return deploys ? deployScreen() : musterScreen;
}
