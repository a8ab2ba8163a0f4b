/** The question or order that is due, with a button for each reply. */

import { h, whenDrawn } from "../lib/html.js";
import { die, icon } from "../lib/icons.js";
import { button } from "../parts/controls.js";
import { closeSheet, openSheet } from "../parts/overlay.js";
import { listed, t, word } from "../phrases/index.js";
import { why } from "../sheets/why.js";

/** @typedef {import("./battle.js").Battle} Battle */
/** @typedef {(choose: string[], tick?: "on" | "off") => unknown} Reply */

const inView = whenDrawn((element) => element.scrollIntoView({ block: "nearest" }));

/**
 * @param {Battle} battle
 * @param {GuideStep} step
 */
export function stepCard(battle, step) {
  const { so_far: soFar, answered, asking_about: about } = battle.guide;
  const kind = soFar && !about ? t("guide.left", { count: soFar.orders_left }) : "";
  return h(
    `section.box.stack.due.${step.kind}`,
    { key: step.id, "data-step": step.name, "aria-labelledby": "due", ref: inView },
    h(
      "div.spread.caption",
      {},
      h("small", {}, word("guide", step.kind), kind && ` · ${kind}`),
      step.why && why(step),
    ),
    h("h3", { id: "due", tabindex: -1 }, step.text),
    units(step),
    replies(battle, step, battle.chosenAt(step), (choose, tick) =>
      battle.reply(step, choose, tick),
    ),
    answered.length > 0 &&
      h(
        "div.answered",
        {},
        answered.map((earlier) => answer(battle, earlier)),
      ),
  );
}

/** @param {GuideStep} step */
function units({ units: all }) {
  if (all.length === 1) return all[0].note && h("p", {}, all[0].note);
  const notes = [...new Set(all.map((unit) => unit.note))];
  return notes.map((note) => {
    const names = listed(all.filter((unit) => unit.note === note).map((unit) => unit.label));
    return h("p", {}, h("strong", {}, names), note && `: ${note}`);
  });
}

/**
 * @param {Battle} battle
 * @param {GuideStep} step
 * @param {string[]} chosen
 * @param {Reply} reply
 */
function replies(battle, step, chosen, reply) {
  const off = battle.isDeciding;
  if (step.many) return ticks(step, chosen, reply, off);
  const offer = (/** @type {StepOption} */ option) =>
    button(label(step, option), () => reply([option.id]), {
      off,
      on: chosen.includes(option.id) || undefined,
      class: option.id === ":done" && "primary",
      "data-option": option.id,
    });
  const ranges = [...new Set(step.options.flatMap((option) => option.range ?? []))];
  const columns = ranges.map((range) =>
    h(
      "div.stack",
      { role: "group", "aria-label": word("range", range) },
      h("small", {}, word("range", range)),
      step.options.filter((option) => option.range === range).map(offer),
    ),
  );
  const [ofUnits, others] = [true, false].map((hasUnit) =>
    step.options.filter((option) => !option.range && Boolean(option.unit) === hasUnit).map(offer),
  );
  // A long list would push "none" out of sight, and it is the commonest reply.
  return [
    h(`div.replies.${step.name}`, {}, others),
    columns.length + ofUnits.length > 0 && h("div.replies.units", {}, columns, ofUnits),
  ];
}

/**
 * @param {GuideStep} step
 * @param {StepOption} option
 */
function label(step, option) {
  if (step.name === "stance") return die(Number(option.id));
  return [
    option.icon && icon(option.icon),
    option.rank && h("span.number", {}, option.rank),
    h("span.words", {}, option.label, option.note && h("small", {}, option.note)),
  ];
}

/**
 * Any number of units, so the player says when that is all. The last one left needs no more.
 * @param {GuideStep} step
 * @param {string[]} chosen
 * @param {Reply} reply
 * @param {boolean} off
 */
function ticks(step, chosen, reply, off) {
  const all = step.options.map((option) => option.id);
  const toggle = (/** @type {string} */ id) =>
    all.length > 1 ? reply([id], chosen.includes(id) ? "off" : "on") : reply([id]);
  const send = button(t(chosen.length ? "guide.those" : "guide.none"), () => reply(chosen), {
    class: chosen.length > 0 && "primary",
    off,
    "data-option": ":send",
  });
  const toggles = step.options.map((option) =>
    button(label(step, option), () => toggle(option.id), {
      on: chosen.includes(option.id),
      off,
      "data-option": option.id,
    }),
  );
  if (all.length === 1) return h("div.replies", {}, toggles, send);
  return [
    h(
      "div.replies",
      {},
      send,
      button(t("guide.all"), () => reply(all), { off, "data-option": ":all" }),
    ),
    h("div.replies.units", {}, toggles),
  ];
}

/**
 * An earlier answer, which a tap opens to correct.
 * @param {Battle} battle
 * @param {GuideStep} step
 */
function answer(battle, step) {
  const given = step.options.filter((option) => step.chosen.includes(option.id));
  const said = listed(given.map((option) => option.label)) || t("guide.none");
  let chosen = step.chosen;
  /** @type {Reply} */
  const correct = (choose, tick) => {
    if (tick) {
      chosen = tick === "on" ? [...chosen, ...choose] : chosen.filter((id) => !choose.includes(id));
      return undefined;
    }
    closeSheet();
    return battle.reply(step, choose);
  };
  const open = () =>
    openSheet(() => ({ title: step.text, body: replies(battle, step, chosen, correct) }));
  return button(
    [h("span.words", {}, h("small", {}, step.text), said), h("span.quiet", {}, t("guide.change"))],
    open,
    {
      class: "plain spread",
      off: battle.isDeciding,
    },
  );
}
