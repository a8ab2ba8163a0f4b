/** Opens the screen that the address names. */

import { loadCatalog } from "./api/catalog.js";
import { connection, Refusal } from "./api/http.js";
import { Battle } from "./battle/battle.js";
import { h } from "./lib/html.js";
import { act, mount, repaint } from "./lib/paint.js";
import { hasUnsaved } from "./lib/storage.js";
import { ignoreDoubleTaps } from "./lib/taps.js";
import { dismissNotice, notice, notices } from "./parts/notices.js";
import { closeSheets, isSheetOpen, overlay } from "./parts/overlay.js";
import { report } from "./parts/trouble.js";
import { t } from "./phrases/index.js";
import { BattleScreen } from "./screens/battle.js";
import { failedScreen, homeScreen, loadPlanning } from "./screens/home.js";
import { askForKey } from "./sheets/key.js";

/**
 * @typedef {object} Screen
 * @property {() => import("./lib/html.js").Content} view
 * @property {Battle} [battle] Its screen has a place of its own for the notices.
 */

const PLANNING = ["#armies", "#army", "#muster", "#deploy", "#ground", "#scenarios", "#scenario"];

/** @type {Screen} */
let screen = { view: () => undefined };
let visit = new AbortController();
let shown = 0;
/** Whether, on this screen, the player has dismissed the warning that nothing is being stored. */
let isWarned = false;

/**
 * @param {string} address
 * @param {AbortSignal} left
 * @returns {Promise<Screen>}
 */
async function screenAt(address, left) {
  const [name, id, part] = address.split("/");
  if (PLANNING.includes(name)) {
    const planning = await loadPlanning();
    return { view: left.aborted ? screen.view : await planning.screenAt(name, id, part) };
  }
  if (name !== "#battle") return { view: homeScreen() };
  await loadCatalog();
  const battle = new Battle(id);
  await battle.join(left);
  if (["table", "diagram", "about"].includes(part)) {
    const view = await (await loadPlanning()).screenOf(battle, part);
    return { view: () => (battle.failure ? failedScreen(battle.failure) : view()) };
  }
  const inPlay = new BattleScreen(battle);
  return { battle, view: () => (battle.failure ? failedScreen(battle.failure) : inPlay.view()) };
}

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeSheets();
  dismissNotice();
  const next = await screenAt(location.hash, signal).catch((error) => {
    if (error instanceof Refusal) return { view: () => failedScreen(error) };
    throw error;
  });
  if (signal.aborted) return;
  screen = next;
  shown += 1;
  isWarned = false;
}

function page() {
  const { battle } = screen;
  const sheet = overlay();
  const news = (!battle || battle.failure) && !isSheetOpen() && notices();
  return [h("div.screen", { key: shown }, screen.view(), news, storageWarning()), sheet];
}

/** It has a strip of its own, so that no other news takes its place. */
function storageWarning() {
  if (isWarned || !hasUnsaved()) return undefined;
  const dismiss = () => {
    isWarned = true;
  };
  const said = { text: t("storage.refused"), error: true };
  return h("div.notices", { role: "alert" }, notice(said, dismiss));
}

connection.askForKey = askForKey;
ignoreDoubleTaps();
mount(/** @type {Element} */ (document.getElementById("app")), page, report);
addEventListener("hashchange", () => act(navigate));
addEventListener("storage", repaint);
void act(navigate);
