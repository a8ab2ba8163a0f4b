/** What is needed only now and then: settings, another device, a file, the end. */

import { call } from "../api/http.js";
import { h } from "../lib/html.js";
import { button, field } from "../parts/controls.js";
import { goTo, languageButton } from "../parts/frame.js";
import { notify } from "../parts/notices.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { editHouseRules, whoRolls } from "../sheets/settings.js";
import { forget } from "./device.js";

/** @typedef {import("./battle.js").Battle} Battle */

const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;

/** @param {Battle} battle */
export function openMenu(battle) {
  const houseRules = () => editHouseRules(battle.view.rules, (rules) => battle.setRules(rules));
  openSheet(() => ({
    key: "menu",
    title: t("menu.title"),
    body: [
      whoRolls(battle.ask, (ask) => battle.notes.put({ ask })),
      h(
        "div.halves",
        {},
        button(t("settings.title"), houseRules),
        languageButton(() => battle.reword()),
        button(t("share.title"), share),
        button(t("menu.export"), () => download(battle)),
        button(t("menu.delete"), () => confirmDelete(battle)),
        h("a.button", { href: "#" }, t("menu.home")),
      ),
    ],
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

/** @param {Battle} battle */
async function download(battle) {
  const game = await call("GET", `${battle.path}/export`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(game)], { type: "application/json" }));
  link.download = `onus-${new Date().toISOString().slice(0, 10)}-${battle.view.turn - 1}.json`;
  link.click();
}

/** @param {Battle} battle */
function confirmDelete(battle) {
  const remove = async () => {
    await call("DELETE", battle.path);
    forget(battle.id);
    await goTo("#");
  };
  openSheet(() => ({
    title: t("menu.delete"),
    body: [
      h("p", {}, t("menu.deleteWarning")),
      h(
        "div.halves",
        {},
        button(t("menu.keep"), closeSheet),
        button(t("menu.deleteNow"), remove, { class: "primary" }),
      ),
    ],
  }));
}
