/** The AI's turn, what it last said, the combats, and a new battle. */

import { Component, createElement as h } from "../../companion/vendor/preact.js";
import { pickEvent, playTurn, rollFight, startAfresh } from "./battle.js";
import { button, checkbox, hint, options, row, select } from "./controls.js";
import { unitMarkers } from "./units-tab.js";

/** @import { TabProps } from "./panel.js" */
/** @import { Combat } from "./types.js" */

const ATTACKS = /** @type {const} */ ([
  "defender.melee",
  "defender.shooting",
  "attacker.melee",
  "attacker.shooting",
]);

/** @param {Element | null} element */
function reveal(element) {
  element?.scrollIntoView({ block: "nearest" });
}

const USUAL = { attack: "defender.melee", charged: false };

/**
 * What the GM has `said` of a combat holds only for the pair and the turn that it is `about`.
 * @extends {Component<TabProps, {said: typeof USUAL, about: string, isLeaving: boolean}>}
 */
export class BattleTab extends Component {
  state = { said: USUAL, about: "", isLeaving: false };

  render() {
    const { panel, table } = this.props;
    const sides = new Set(table.units.map(({ onBoard }) => onBoard?.side));
    if (!(sides.has("ai") && sides.has("player"))) {
      return [
        h("p", {}, panel.say("noArmies")),
        button(panel.say("toCard"), () => panel.open("card"), { class: "primary" }),
      ];
    }
    const play = panel.say("playTurn", { turn: table.scene.state.turn ?? 1 });
    return [
      button(
        panel.isThinking ? panel.say("thinking") : play,
        () => panel.think((now) => playTurn(panel, now)),
        { class: "primary", disabled: panel.isThinking },
      ),
      this.#reports(),
      h("h2", {}, panel.say("combats")),
      this.#openCombats(),
      this.#selectedCombat(),
      table.selected.length <= 2 && table.selected.map((unit) => unitMarkers(panel, unit)),
      hint(panel.say("assumed")),
      this.#newBattle(),
    ];
  }

  #reports() {
    const { panel, table } = this.props;
    const { reports } = table.battle;
    if (!reports.length) return undefined;
    // A new key makes a new element, which starts at its top and is brought into view.
    const props = { key: reports[0], class: "report", role: "log", tabindex: 0, ref: reveal };
    const paragraphs = reports.map((text) => h("p", {}, text));
    return [h("div", props, paragraphs), hint(panel.say("alreadyMoved"))];
  }

  #openCombats() {
    const { panel, table } = this.props;
    return table.battle.combats.map((combat) => {
      const [ai, player] = [combat.unit, combat.enemy].map((id) =>
        table.units.find((unit) => unit.id === id),
      );
      const areThere = [ai, player].every((unit) => {
        const card = unit?.onBoard;
        return card && card.status !== "gone" && Number(card.wounds ?? 0) < Number(card.life);
      });
      if (!areThere) return undefined;
      const [attacker, defender] = combat.role === "attacker" ? [ai, player] : [player, ai];
      const text = panel.say(combat.kind === "melee" ? "melee" : "shot", {
        attacker: attacker?.name,
        defender: defender?.name,
      });
      const roll = () => panel.think((now) => rollFight(panel, now, combat));
      return h(
        "div",
        { class: "row combat", role: "group", "aria-label": text },
        h("span", {}, text),
        button(panel.say("roll"), roll, { disabled: panel.isThinking }),
      );
    });
  }

  #selectedCombat() {
    const { panel, table } = this.props;
    const [ai, player] = ["ai", "player"].map((side) =>
      table.selected.find(({ fields }) => fields.side === side),
    );
    if (!ai || !player || table.selected.length > 2) return hint(panel.say("selectTwo"));
    const about = JSON.stringify([ai.id, player.id, table.scene.state.turn]);
    const { attack, charged } = about === this.state.about ? this.state.said : USUAL;
    /** @param {Partial<typeof USUAL>} more */
    const note = (more) => this.setState({ about, said: { attack, charged, ...more } });
    const [role, kind] = attack.split(".");
    /** @type {Combat} */
    const combat = { unit: ai.id, enemy: player.id, role, kind };
    // The AI's own charges are known from its turn.
    const mayCharge = attack === "defender.melee";
    if (mayCharge) combat.after_charge = charged;
    /** @param {typeof rollFight} command */
    const ask = (command) => () => panel.think((now) => command(panel, now, combat));
    const props = { disabled: panel.isThinking };
    return h(
      "div",
      { class: "box" },
      select(
        panel.say("pair", { player: player.name, ai: ai.name }),
        attack,
        (attack) => note({ attack }),
        options(ATTACKS, (each) => panel.say(`attack.${each}`)),
      ),
      mayCharge && checkbox(panel.say("charged"), charged, (charged) => note({ charged })),
      row(
        button(panel.say("getEvent"), ask(pickEvent), props),
        button(panel.say("rollFight"), ask(rollFight), props),
      ),
    );
  }

  #newBattle() {
    const { panel } = this.props;
    if (!this.state.isLeaving) {
      return button(panel.say("newBattle"), () => this.setState({ isLeaving: true }));
    }
    const close = () => this.setState({ isLeaving: false });
    return h(
      "div",
      { class: "box" },
      h("p", {}, panel.say("newBattleMeans")),
      row(
        button(panel.say("startAfresh"), () =>
          panel.run((now) => startAfresh(panel, now)).then(close),
        ),
        button(panel.say("cancel"), close),
      ),
    );
  }
}
