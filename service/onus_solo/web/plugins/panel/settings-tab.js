/** The service and the language, for this browser; the level and the battlefield, for the scene. */

import { Component, createElement as h } from "../../companion/vendor/preact.js";
import { storeConnection } from "./connection.js";
import { hint, input, options, row, saveButton, select } from "./controls.js";

/** @import { TabProps } from "./panel.js" */
/** @import { Phrase } from "./phrases.js" */

const LANGUAGES = { en: "English", es: "Español" };
const LEVELS = /** @type {const} */ (["easy", "booklet", "hard", "master"]);
const FRONTS = /** @type {const} */ (["0", "90", "180", "270"]);
const LENGTH = { type: "number", required: true, min: 0.1, max: 500, step: "any" };

/** @extends {Component<TabProps, {typed: Record<string, string>}>} */
export class SettingsTab extends Component {
  state = { typed: {} };

  /** @returns {Record<string, string>} */
  get #form() {
    const { level, leadership, field } = this.props.table.battle;
    const kept = Object.entries({ ...this.props.panel.connection, level, leadership, ...field });
    const texts = Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
    return { ...texts, ...this.state.typed };
  }

  render() {
    const { panel } = this.props;
    const form = this.#form;
    /** @param {string} name */
    const set = (name) => (/** @type {string} */ text) =>
      this.setState(({ typed }) => ({ typed: { ...typed, [name]: text } }));
    /** @param {Phrase} name @param {Record<string, unknown>} props */
    const field = (name, props) => input(panel.say(name), form[name], set(name), props);
    /** @param {Phrase} name @param {ReturnType<typeof options>} list */
    const choice = (name, list) => select(panel.say(name), form[name], set(name), list);
    const languages = options(/** @type {const} */ (["en", "es"]), (lang) => LANGUAGES[lang]);
    const levels = options(LEVELS, (level) => panel.say(`level.${level}`));
    const fronts = options(FRONTS, (front) => panel.say(`front.${front}`));
    return h(
      "form",
      {},
      h("h2", {}, panel.say("inBrowser")),
      field("service", {
        type: "url",
        required: true,
        pattern: "https?://[^?#]+",
        title: panel.say("serviceLooks"),
      }),
      row(
        field("key", {
          type: "password",
          autocomplete: "off",
          pattern: " *[!-~]* *",
          title: panel.say("keyLooks"),
        }),
        choice("lang", languages),
      ),
      hint(panel.say("keyIsPrivate")),
      h("h2", {}, panel.say("inScene")),
      row(choice("level", levels), field("leadership", { type: "number", required: true, min: 1 })),
      row(field("squares", LENGTH), choice("front", fronts)),
      form.width !== undefined && row(field("width", LENGTH), field("depth", LENGTH)),
      hint(panel.say(form.width === undefined ? "fieldIsScene" : "fieldIsAtOrigin")),
      saveButton(panel.say("save"), () => this.#save()),
    );
  }

  #save() {
    const { panel } = this.props;
    const { service, key, lang, level, leadership, squares, front, width, depth } = this.#form;
    panel.connection = { service, key: key.trim(), lang: lang === "es" ? "es" : "en" };
    panel.rosters = undefined;
    const isStored = storeConnection(panel.connection);
    const size = width === undefined ? {} : { width: Number(width), depth: Number(depth) };
    const field = { squares: Number(squares), front: Number(front), ...size };
    panel.run(async ({ scene }) => {
      const battle = { ...scene.battle, level, leadership: Number(leadership), field };
      await scene.keep(scene.state, battle);
      await panel.refresh();
      this.setState({ typed: {} });
      // This also tries the address and the key.
      await panel.loadRosters();
      panel.tell(panel.say(isStored ? "saved" : "notStored"), !isStored);
    });
  }
}
