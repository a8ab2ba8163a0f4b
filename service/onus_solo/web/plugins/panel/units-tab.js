/** Both armies, with each unit's wounds and markers. */

import { createElement as h } from "../../companion/vendor/preact.js";
import { moveGeneral } from "./battle.js";
import { button, checkbox, hint, options, row, select } from "./controls.js";

/** @import { Panel, TabProps } from "./panel.js" */
/** @import { UnitToken } from "./table.js" */
/** @import { Fields } from "./types.js" */

const STATUSES = /** @type {const} */ (["steady", "broken", "fleeing", "gone"]);

/** @param {TabProps} props */
export function UnitsTab({ panel, table }) {
  if (!table.units.length) return hint(panel.say("noArmies"));
  return /** @type {const} */ (["ai", "player"]).map((side) => [
    h("h2", {}, panel.say(`army.${side}`)),
    table.units
      // One whose side is misspelt is listed too, so that it can be found and mended.
      .filter(({ fields }) => (fields.side === "ai") === (side === "ai"))
      .map((unit) => unitMarkers(panel, unit)),
  ]);
}

/** @param {Panel} panel @param {UnitToken} unit */
export function unitMarkers(panel, { id, name, fields, onBoard }) {
  const wounds = Number(fields.wounds ?? 0);
  /** @param {Fields} marks */
  const mark = (marks) => panel.run(({ scene }) => scene.setFields(new Map([[id, marks]])));
  // From the wounds as they are by then, so that quick clicks all count.
  const wound = (/** @type {number} */ more) => () =>
    panel.run(({ scene, units }) => {
      const had = Number(units.find((unit) => unit.id === id)?.fields.wounds ?? 0);
      return scene.setFields(new Map([[id, { wounds: Math.max(0, had + more) }]]));
    });
  /** @param {import("./phrases.js").Phrase} label */
  const counter = (label) => ({ "aria-label": panel.say(label), "data-repeats": "" });
  const absence =
    (wounds >= Number(fields.life) && "destroyed") ||
    (!onBoard && "hidden") ||
    (!onBoard?.at && "offTable");
  return h(
    "div",
    { key: id, class: "unit", role: "group", "aria-label": name, "data-side": fields.side },
    row(
      button(name || panel.say("unnamed"), () => panel.run(({ scene }) => scene.select(id)), {
        class: "name",
        title: panel.say("selectToken"),
      }),
      button("−", wound(-1), { ...counter("fewerWounds"), disabled: !wounds }),
      h("span", { class: "wounds" }, panel.say("wounds", { wounds, life: fields.life })),
      button("+", wound(1), counter("moreWounds")),
    ),
    row(
      select(
        panel.say("status"),
        String(fields.status ?? "steady"),
        (status) => mark({ status }),
        options(STATUSES, (status) => panel.say(`status.${status}`)),
      ),
      checkbox(panel.say("general"), Boolean(fields.general), (general) =>
        general ? panel.run((table) => moveGeneral(table, id)) : mark({ general }),
      ),
      checkbox(panel.say("noOfficer"), Boolean(fields.no_officer), (no_officer) =>
        mark({ no_officer }),
      ),
    ),
    absence && hint(panel.say(absence)),
  );
}
