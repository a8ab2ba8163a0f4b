/** Gives the selected tokens a unit's numbers, from a roster or as typed. */

import { Component, createElement as h } from "../../companion/vendor/preact.js";
import { OnusError } from "../tabletop.js";
import { cardOf, draftOf, NUMBERS, RANGED } from "./card.js";
import { button, checkbox, hint, input, options, row, saveButton, select } from "./controls.js";

/** @import { Draft } from "./card.js" */
/** @import { Panel, TabProps } from "./panel.js" */
/** @import { Fields, Wire } from "./types.js" */

/** @typedef {Draft & {side: string, picked: string}} Form */

const SIDES = /** @type {const} */ (["ai", "player"]);
const KINDS = /** @type {const} */ (["infantry", "cavalry", "elephant"]);
const OPTIONAL = ["morale", "points"];

/** @extends {Component<TabProps, {typed?: Form, saved: Form}>} */
export class CardTab extends Component {
  /** @type {{typed?: Form, saved: Form}} */
  state = { saved: { ...draftOf({}), side: "ai", picked: "" } };

  /** What is being typed; else the selected unit's card; else the last one, to give again. */
  get #form() {
    const [unit] = this.props.table.selected;
    const own = unit && { ...draftOf(unit.fields), side: String(unit.fields.side), picked: "" };
    return this.state.typed ?? own ?? this.state.saved;
  }

  /** @param {Partial<Form>} change */
  #type(change) {
    this.setState(({ typed }) => ({ typed: { ...(typed ?? this.#form), ...change } }));
  }

  render() {
    const { panel, table } = this.props;
    const form = this.#form;
    const { tokens, selected } = table.scene;
    const chosen = tokens
      .filter(({ id }) => selected.includes(id))
      .map((token) => table.units.find(({ id }) => id === token.id) ?? token);
    const names = chosen.map(({ name }) => name || panel.say("unnamed")).join(", ");
    /** @param {"shoots" | "javelin" | "skirmisher"} name */
    const flag = (name) =>
      checkbox(panel.say(name), form[name], (checked) => this.#type({ [name]: checked }));
    return h(
      "form",
      {},
      h("p", {}, chosen.length ? panel.say("selected", { names }) : panel.say("selectSome")),
      row(
        select(
          panel.say("side"),
          form.side,
          (side) => this.#type({ side }),
          options(SIDES, (side) => panel.say(`army.${side}`)),
        ),
        this.#rosters(form),
      ),
      panel.rosters?.rosters.some((roster) => roster.stand_in) && hint(panel.say("standIns")),
      row(
        input(panel.say("name"), form.name, (name) => this.#type({ name }), {
          placeholder: panel.say("tokensName"),
        }),
        select(
          panel.say("kind"),
          form.kind,
          (kind) => this.#type({ kind }),
          options(KINDS, (kind) => panel.say(`kind.${kind}`)),
        ),
      ),
      this.#numbers(form, NUMBERS),
      row(flag("shoots"), flag("skirmisher")),
      form.shoots && [this.#numbers(form, RANGED), flag("javelin")],
      row(
        saveButton(panel.say("give"), () => this.#give(), { disabled: !chosen.length }),
        this.state.typed && button(panel.say("cancel"), () => this.setState({ typed: undefined })),
        table.selected.length > 0 && button(panel.say("takeAway"), () => this.#takeAway()),
      ),
    );
  }

  /** @param {Form} form */
  #rosters(form) {
    const { panel } = this.props;
    const rosters = panel.rosters?.rosters ?? [];
    /** @param {string} picked */
    const pick = (picked) => {
      const [roster, card] = picked.split(".").map(Number);
      this.#type({ ...draftOf(picked ? rosters[roster].pool[card] : {}), picked });
    };
    return select(panel.say("roster"), form.picked, pick, [
      h("option", { value: "" }, panel.say("ownCard")),
      rosters.map(({ name, pool }, roster) =>
        h(
          "optgroup",
          { label: name },
          pool.map((card, index) => h("option", { value: `${roster}.${index}` }, card.name)),
        ),
      ),
    ]);
  }

  /** @param {Form} form @param {typeof NUMBERS | typeof RANGED} places */
  #numbers(form, places) {
    const fields = places.map((place) =>
      input(
        this.props.panel.say(place),
        form.numbers[place],
        (text) => this.#type({ numbers: { ...this.#form.numbers, [place]: text } }),
        { type: "number", step: "any", required: !OPTIONAL.includes(place) },
      ),
    );
    return h("div", { class: "numbers" }, fields);
  }

  #give() {
    const { panel, table } = this.props;
    const form = this.#form;
    const card = { ...cardOf(form), side: form.side };
    panel.run(async ({ scene }) => {
      await check(panel, card);
      // As selected at the click, since a command may wait for the AI.
      const chosen = scene.tokens.filter(({ id }) => table.scene.selected.includes(id));
      if (!chosen.length) throw new Error(panel.say("selectSome"));
      await scene.setFields(new Map(chosen.map(({ id }) => [id, card])));
      this.setState({ typed: undefined, saved: form });
      panel.tell(panel.say("given", { count: chosen.length }));
    });
  }

  /** The card stays in the form, so a slip can be undone. */
  #takeAway() {
    this.setState({ saved: this.#form });
    const { panel, table } = this.props;
    panel.run(({ scene }) => scene.setFields(new Map(table.selected.map(({ id }) => [id, null]))));
  }
}

/** The service alone knows what a card may say. @param {Panel} panel @param {Fields} card */
async function check(panel, card) {
  const fields = Object.entries(card).filter(([, value]) => value !== null);
  const unit = { ...Object.fromEntries(fields), id: "card" };
  try {
    await panel.decide("melee", { board: { units: [unit] } });
  } catch (error) {
    const faults = error instanceof OnusError && error.problem?.errors;
    if (!faults) throw error;
    const lines = /** @type {Wire["Fault"][]} */ (faults).map(({ pointer, detail }) => {
      const place = [...NUMBERS, ...RANGED].find((each) => pointer === `#/board/units/0/${each}`);
      // The form's label, in place of the unit's made-up id.
      return place ? `${panel.say(place)}: ${detail.replace(/^.*?: (?=`)/, "")}` : detail;
    });
    throw new Error(lines.join("\n"));
  }
}
