/** Each tap that was not recorded, by name, with the reason and what can be done about it. */

import { Refusal } from "../api/http.js";
import { notice } from "../parts/notices.js";
import { explain } from "../parts/trouble.js";
import { t } from "../phrases/index.js";

/** @typedef {import("./battle.js").Battle} Battle */

/** @param {Battle} battle */
export function refusals(battle) {
  const { outbox } = battle;
  const unlock = {
    label: t("key.enter"),
    action: () => Promise.all([outbox.flush(), battle.refresh(1)]),
  };
  return [
    outbox.isLocked && notice({ text: t("key.waiting"), error: true, remedy: unlock }),
    outbox.refused.map((refused) => {
      const dismiss = () => outbox.dismiss(refused);
      return refused.verdict
        ? notice(verdict(battle, refused), dismiss, t("move.leave"))
        : notice(failure(battle, refused), dismiss);
    }),
  ];
}

/**
 * @param {Battle} battle
 * @param {import("./outbox.js").Refused} refused
 */
function verdict(battle, { write, verdict: text = "" }) {
  const { unit, to } = write.body.move;
  return {
    text,
    remedy: to && { label: t("move.overrule"), action: () => battle.place(unit, to) },
  };
}

/**
 * @param {Battle} battle
 * @param {import("./outbox.js").Refused} refused
 */
function failure(battle, { write, problem = { status: 0 } }) {
  const [kind, name = ""] = write.tap ?? ["other"];
  const tap = t(`tap.${kind}`, { name });
  const faults = problem.errors?.map((fault) => fault.detail) ?? [];
  const mayInsist = problem.status === 412 && Boolean(write.unit ?? write.before);
  const insist = () => battle.outbox.add({ ...write, revision: undefined });
  return {
    text: t("tap.lost", { tap }),
    details: faults.length ? faults.slice(0, 2) : [explain(new Refusal(problem))],
    error: true,
    remedy: mayInsist ? { label: t("tap.insist"), action: insist } : undefined,
  };
}
