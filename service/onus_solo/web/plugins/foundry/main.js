/** The module for Foundry VTT: the panel, in a window that a button of the token controls opens. */

import { Panel } from "../panel/panel.js";
import { look } from "./scene.js";

const ID = "onus-solo";
const TITLE = "ONUS! solo";
const CHANGES = /** @type {const} */ ([
  ...["canvasReady", "updateScene", "deleteScene"],
  ...["controlToken", "createToken", "updateToken", "deleteToken"],
  // These mark a token as defeated.
  ...["updateCombatant", "createActiveEffect", "deleteActiveEffect"],
]);

class PanelWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: ID,
    classes: ["onus-window"],
    window: { title: TITLE, resizable: true },
    position: { width: 400, height: 680, left: 120 },
  };

  panel = new Panel({
    look,
    // Where the module was installed from, as a first guess.
    service: game.modules?.get(ID)?.manifest?.replace("/plugins/foundry/module.json", "") ?? "",
    lang: game.i18n?.lang ?? "en",
    field: { front: 180 },
  });

  async _renderHTML() {
    await this.panel.refresh();
    return this.panel.element;
  }

  /** @param {HTMLElement} panel @param {HTMLElement} content */
  _replaceHTML(panel, content) {
    content.replaceChildren(panel);
  }
}

/** @type {PanelWindow | undefined} */
let opened;

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  tokens.tools[ID] = {
    name: ID,
    title: TITLE,
    icon: "fa-solid fa-chess-knight",
    order: Object.keys(tokens.tools).length,
    button: true,
    visible: Boolean(game.user?.isGM),
    onChange() {
      opened ??= new PanelWindow();
      opened.render({ force: true });
    },
  };
});

for (const change of CHANGES) {
  Hooks.on(change, () => {
    if (opened?.rendered) opened.panel.refresh();
  });
}
