/** Opens the screen that the address names. */

import { loadCatalog } from "./api/catalog.js";
import { connection, Refusal } from "./api/http.js";
import { question } from "./api/questions.js";
import { Battle } from "./battle/battle.js";
import { h } from "./lib/html.js";
import { act, mount } from "./lib/paint.js";
import { ignoreDoubleTaps } from "./lib/taps.js";
import { boardOf, plan } from "./muster/plan.js";
import { dismissNotice, notices } from "./parts/notices.js";
import { closeSheets, isSheetOpen, overlay } from "./parts/overlay.js";
import { report } from "./parts/trouble.js";
import { BattleScreen } from "./screens/battle.js";
import { deployScreen } from "./screens/deploy.js";
import { failedScreen, homeScreen } from "./screens/home.js";
import { musterScreen } from "./screens/muster.js";
import { askForKey } from "./sheets/key.js";
import { questionSheet } from "./sheets/question.js";

/**
 * @typedef {object} Screen
 * @property {() => import("./lib/html.js").Content} view
 * @property {Battle} [battle] Its screen has a place of its own for the notices.
 */

/** @type {Screen} */
let screen = { view: () => undefined };
let visit = new AbortController();
let shown = 0;

/**
 * @param {string} address
 * @param {AbortSignal} left
 * @returns {Promise<Screen>}
 */
async function screenAt(address, left) {
  const [name, id] = address.split("/");
  if (!["#muster", "#deploy", "#battle"].includes(name)) return { view: homeScreen() };
  await loadCatalog();
  if (name === "#muster") return { view: musterScreen };
  if (name === "#deploy") return { view: deployScreen() };
  const battle = new Battle(id);
  await battle.join(left);
  const inPlay = new BattleScreen(battle);
  return { battle, view: () => (battle.failure ? failedScreen(battle.failure) : inPlay.view()) };
}

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  question?.settle("cancel");
  closeSheets();
  dismissNotice();
  const next = await screenAt(location.hash, signal).catch((error) => {
    if (error instanceof Refusal) return { view: () => failedScreen(error) };
    throw error;
  });
  if (signal.aborted) return;
  screen = next;
  shown += 1;
}

function page() {
  const { battle } = screen;
  const game = () =>
    battle ? { board: battle.board, rules: battle.view.rules } : { board: boardOf(plan()) };
  const sheet = overlay(question && questionSheet(question, game()));
  return [
    h("div.screen", { key: shown }, screen.view(), !battle && !isSheetOpen() && notices()),
    sheet,
  ];
}

connection.askForKey = askForKey;
ignoreDoubleTaps();
mount(/** @type {Element} */ (document.getElementById("app")), page, report);
addEventListener("hashchange", () => act(navigate));
void act(navigate);
