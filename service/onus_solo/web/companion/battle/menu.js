/** What is needed only now and then: settings, another device, a file, the end. */

import { host } from "../api/host.js";
import { call } from "../api/http.js";
import { hasLayout } from "../lib/boards.js";
import { download } from "../lib/files.js";
import { h } from "../lib/html.js";
import { button, field, form, submitButton } from "../parts/controls.js";
import { goTo, languageButton } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { saveBattleAsScenario } from "../scenarios/saving.js";
import { editHouseRules, whoRolls } from "../sheets/settings.js";
import { askToDelete } from "./deleting.js";
import { addressOf } from "./device.js";

/** @typedef {import("./battle.js").Battle} Battle */

const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;

/** @param {Battle} battle */
export function openMenu(battle) {
  const houseRules = () => {
    const opened = battle.view;
    editHouseRules(opened.rules, (rules) => battle.changeRules(opened, rules));
  };
  openSheet(() => ({
    key: "menu",
    title: battle.view.name || t("menu.title"),
    body: [
      whoRolls(battle.ask, (ask) => battle.describe({ ask })),
      h(
        "div.halves",
        {},
        button(t("table.edit"), () => goTo(addressOf(battle.id, "table"))),
        button(t("diagram.title"), () => goTo(addressOf(battle.id, "diagram")), {
          off: !hasLayout(battle.board),
        }),
        button(t("settings.title"), houseRules),
        languageButton(() => battle.catchUp()),
        button(t("menu.rename"), () => rename(battle)),
        host.isShared && button(t("share.title"), share),
        button(t("menu.export"), () => save(battle)),
        button(t("scenario.save"), () => saveBattleAsScenario(battle)),
        button(t("menu.delete"), () => askToDelete(battle.id, () => goTo("#"))),
        button(t("menu.home"), () => goTo("#")),
      ),
    ],
  }));
}

/** @param {Battle} battle */
function rename(battle) {
  const submit = (/** @type {FormData} */ data) => {
    closeSheet();
    return battle.describe({ name: String(data.get("name")).trim() });
  };
  const name = { name: "name", value: battle.view.name, required: true, maxlength: 80 };
  openSheet(() => ({
    title: t("menu.rename"),
    body: form(submit, field(t("menu.name"), name), submitButton(t("common.save"))),
  }));
}

function share() {
  const copy = async () => {
    await navigator.clipboard.writeText(location.href);
    notify(t("share.copied"));
  };
  openSheet(() => ({
    title: t("share.title"),
    body: [
      h("p", {}, t("share.how")),
      field(t("share.address"), {
        value: location.href,
        readonly: true,
        onfocus: (/** @type {import("../parts/controls.js").Typed} */ event) =>
          event.currentTarget.select(),
      }),
      LOOPBACK.test(location.hostname) && h("p.warning", {}, t("share.loopback")),
      isSecureContext && button(t("share.copy"), copy, { class: "primary" }),
    ],
  }));
}

/**
 * The file waits for the taps that are on their way, so that it has them.
 * @param {Battle} battle
 */
async function save(battle) {
  await battle.outbox.flush();
  await saveAsStored(battle.path);
}

/** @param {string} path The session's. */
export async function saveAsStored(path) {
  const { name = "onus", turn } = await call("GET", path);
  const game = await call("GET", `${path}/export`, { asFile: true });
  download(game, `${name}-${new Date().toISOString().slice(0, 10)}-${turn - 1}.json`);
}
