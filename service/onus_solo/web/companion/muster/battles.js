/** The battles that this device has opened, the latest first. */

import { host } from "../api/host.js";
import { askToDelete } from "../battle/deleting.js";
import { addressOf, recent } from "../battle/device.js";
import { h } from "../lib/html.js";
import { button, field, iconButton } from "../parts/controls.js";
import { notify } from "../parts/notices.js";
import { closeSheet } from "../parts/overlay.js";
import { language, t, word } from "../phrases/index.js";

/** @typedef {import("../battle/device.js").Recent} Recent */

const FIRST_FEW = 5;

export function battleList() {
  let showsAll = false;
  let sought = "";
  const showAll = () => {
    showsAll = true;
  };
  const oninput = (/** @type {import("../parts/controls.js").Typed} */ event) => {
    sought = plain(event.currentTarget.value);
  };
  return () => {
    const all = recent.get();
    if (!all.length) return undefined;
    const shown = showsAll
      ? all.filter((battle) => plain(lines(battle).join(" ")).includes(sought))
      : all.slice(0, FIRST_FEW);
    return h(
      "section.stack",
      {},
      h("h2", {}, t("home.battles")),
      showsAll && field(t("home.find"), { type: "search", oninput }),
      shown.length ? h("ul.box.list", {}, shown.map(entry)) : h("p.hint", {}, t("home.noMatch")),
      !showsAll &&
        all.length > FIRST_FEW &&
        button(t("home.all", { count: all.length }), showAll, { class: "quiet" }),
    );
  };
}

/**
 * Without case or accents.
 * @param {string} text
 */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * Its name, how it stands, and when it was last open.
 * @param {Recent} battle
 */
function lines({ name, turn, player, ai, at, score, winner }) {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  const standing = winner
    ? word("result", winner)
    : turn
      ? t("battle.turn", { turn })
      : t("battle.setUp");
  return [
    name || t("home.unnamed"),
    standing,
    score && (score.ai || score.player)
      ? t("home.score", { ai: score.ai, player: score.player })
      : t("home.left", { player, ai }),
    isToday
      ? date.toLocaleTimeString(language, { timeStyle: "short" })
      : date.toLocaleDateString(language, { dateStyle: "medium" }),
  ];
}

/** @param {Recent} battle */
function entry(battle) {
  const [name, standing, tally, when] = lines(battle);
  return h(
    "li.spread",
    { key: battle.id },
    h(
      "a.words.recent",
      { href: addressOf(battle.id) },
      h("strong", {}, name),
      h("small", {}, h("span.standing", { class: battle.winner }, standing), ` · ${when}`),
      h("small", {}, tally),
    ),
    iconButton("close", t("home.remove", { name }), () => takeOff(battle, name)),
  );
}

/**
 * @param {Recent} battle
 * @param {string} name
 */
function takeOff(battle, name) {
  // With no server, this list is the only way to it.
  if (!host.isShared) return askToDelete(battle.id, closeSheet);
  const others = () => recent.get().filter(({ id }) => id !== battle.id);
  const action = () => recent.set([...others(), battle].sort((a, b) => b.at - a.at));
  recent.set(others());
  notify(t("home.removed", { name }), { remedy: { label: t("common.undo"), action } });
}
