/** Puts the engine in the server's place, before the companion starts, and says how it is doing. */

import { host } from "../companion/api/host.js";
import { connection } from "../companion/api/http.js";
import { saveAsStored } from "../companion/battle/menu.js";
import { h } from "../companion/lib/html.js";
import { repaint } from "../companion/lib/paint.js";
import { button } from "../companion/parts/controls.js";
import { notice, notify } from "../companion/parts/notices.js";
import { t } from "../companion/phrases/index.js";
import { OfflineCopy } from "./copy.js";
import { Engine } from "./engine.js";
import { say } from "./phrases.js";

const engine = new Engine();
const copy = new OfflineCopy();
/** Whether the browser may clear the games by itself. Only a new game is worth asking it not to. */
let mayBeCleared = false;

/** @param {Promise<boolean> | undefined} isPersistent */
async function notePersistence(isPersistent) {
  mayBeCleared = !(await isPersistent);
  repaint();
}

function news() {
  if (engine.hasFailed) {
    const remedy = { label: t("common.retry"), action: () => location.reload() };
    return notice({ text: say(engine.isReady ? "stopped" : "notLoaded"), error: true, remedy });
  }
  if (!engine.isReady) {
    const bar = h("progress", engine.loaded < 1 ? { value: engine.loaded } : {});
    return h("label.notice.loading", {}, say(engine.loaded < 1 ? "loading" : "starting"), bar);
  }
  if (engine.trouble) return storageNews(engine.trouble);
  return connection.trouble && h("p.notice", {}, say("thinking"));
}

/** @param {"full" | "refused"} trouble */
function storageNews(trouble) {
  const [screen, id] = location.hash.split("/");
  const save = { label: t("menu.export"), action: () => saveAsStored(`v1/sessions/${id}`) };
  const canSave = screen === "#battle" && trouble === "full";
  return notice({ text: say(trouble), error: true, remedy: canSave ? save : undefined });
}

function about() {
  const update = async () => (await copy.update()) || notify(say("otherTabs"));
  return h(
    "div.stack.about",
    {},
    copy.newer && button(say("update"), update),
    h("p.hint", {}, say(`copy.${copy.state}`), mayBeCleared && ` ${say("mayBeCleared")}`),
    h("a", { href: "NOTICES.txt" }, say("notices")),
  );
}

Object.assign(host, { fetch: engine.fetch.bind(engine), news, about, isShared: false });
// Afterwards, so that the copy is made from the browser's cache and nothing is downloaded twice.
engine.onReady = () => copy.make();
engine.onNewGame = () => notePersistence(navigator.storage?.persist());
void notePersistence(navigator.storage?.persisted());
