// A stand-in for the parts of Foundry VTT 13 that the module and the macro use.

const SQUARE = 100;
const PADDING = 600;

const hooks = [];
const callHooks = (name, ...values) => {
  for (const [wanted, hook] of hooks) if (wanted === name) hook(...values);
};

const isObject = (value) => value?.constructor === Object;

// An update is merged into what is stored, at every depth. It crosses the network as JSON.
function merge(stored, update) {
  for (const [name, value] of Object.entries(JSON.parse(JSON.stringify(update)))) {
    if (isObject(value) && isObject(stored[name])) merge(stored[name], value);
    else stored[name] = value;
  }
}

class TokenDocument {
  // Here a slide never ends, so `x`, `y` and `rotation` stay at where it has got to.
  #sliding = {};
  statuses = new Set();
  combatant = null;

  constructor(data) {
    this._source = data;
    for (const name of Object.keys(data)) {
      Object.defineProperty(this, name, { get: () => this.#sliding[name] ?? data[name] });
    }
    this.object = { id: data.id, document: this, control: () => select(data.id) };
  }

  hasStatusEffect(status) {
    return this.statuses.has(status);
  }

  apply(update, { constrainOptions } = {}) {
    const { x, y, rotation } = this._source;
    merge(this._source, update);
    const to = this._source;
    // A wall runs across the middle of the scene.
    const wall = PADDING + 9 * SQUARE - (to.height * SQUARE) / 2;
    if (!constrainOptions?.ignoreWalls && y < wall !== to.y < wall) to.y = wall - 1;
    if (to.x !== x || to.y !== y)
      this.#sliding = { x: (x + to.x) / 2, y: (y + to.y) / 2, rotation };
    callHooks("updateToken", this);
  }
}

class Collection extends Map {
  get contents() {
    return [...this.values()];
  }

  [Symbol.iterator]() {
    return this.values();
  }
}

class ApplicationV2 {
  element = document.createElement("div");

  get rendered() {
    return this.element.isConnected;
  }

  async render({ force }) {
    if (!force && !this.rendered) return;
    const { classes, position } = this.constructor.DEFAULT_OPTIONS;
    const content = document.createElement("section");
    content.className = "window-content";
    this._replaceHTML(await this._renderHTML(), content);
    this.element.className = ["application", ...classes].join(" ");
    this.element.style = `width: ${position.width}px; height: ${position.height}px`;
    this.element.replaceChildren(content);
    document.body.append(this.element);
  }
}

const seen = { stored: [], flags: {}, chat: [], errors: [], moved: [] };
const scene = {
  dimensions: { sceneX: PADDING, sceneY: PADDING, sceneWidth: 2400, sceneHeight: 1800, size: 100 },
  tokens: new Collection(),
  getFlag: (scope, key) => seen.flags[scope]?.[key],
  setFlag: (scope, key, value) => scene.update({ flags: { [scope]: { [key]: value } } }),
  async update({ flags }) {
    merge(seen.flags, flags);
    callHooks("updateScene", scene);
  },
  async updateEmbeddedDocuments(_kind, updates, options) {
    for (const { _id, ...update } of updates) {
      scene.tokens.get(_id).apply(update, options);
      seen.moved.push(_id);
    }
  },
};

Object.assign(globalThis, {
  seen,
  canvas: { scene, tokens: { controlled: [] } },
  game: {
    i18n: { lang: "en" },
    keyboard: { downKeys: new Set() },
    modules: new Map(),
    user: { isGM: true },
  },
  ui: { notifications: { error: (html) => seen.errors.push(html) } },
  foundry: { applications: { api: { ApplicationV2 } } },
  ChatMessage: { create: async ({ content }) => seen.chat.push(content) },
  CONFIG: { specialStatusEffects: { DEFEATED: "dead" } },
  Hooks: { on: (name, hook) => hooks.push([name, hook]) },
});

// What follows is for the tests to call.

const place = ({ x, y, facing }) => ({
  x: Math.round(PADDING + (x - 0.88) * SQUARE),
  y: Math.round(PADDING + (18 - y - 0.63) * SQUARE),
  rotation: (facing + 180) % 360,
});

// A unit with no `side` becomes a token with no numbers.
globalThis.layOut = (units, state) => {
  const common = { width: 1.76, height: 1.26, hidden: false };
  seen.stored = units.map(({ id, name, at, ...onus }) => ({
    ...{ id, name, ...common, ...place(at), texture: { scaleX: 1, scaleY: 1 } },
    flags: onus.side ? { world: { onus } } : {},
  }));
  const scenery = { id: "tree", name: "Tree", x: 900, y: 900, ...common, flags: {} };
  const tokens = [...seen.stored, scenery].map((data) => [data.id, new TokenDocument(data)]);
  scene.tokens = new Collection(tokens);
  seen.flags = state ? { world: { onusState: JSON.stringify(state) } } : {};
  callHooks("canvasReady");
};

globalThis.select = (...ids) => {
  canvas.tokens.controlled = ids.map((id) => scene.tokens.get(id).object);
  callHooks("controlToken");
};

globalThis.hide = (id) => scene.tokens.get(id).apply({ hidden: true });

// It faces as it did: the picture is upside down, and the token is turned round.
globalThis.flip = (id) => {
  const token = scene.tokens.get(id);
  token.apply({ texture: { scaleY: -1 }, rotation: (token._source.rotation + 180) % 360 });
};

globalThis.closeScene = () => {
  canvas.scene = null;
  callHooks("deleteScene");
};

globalThis.readScene = () => ({
  units: seen.stored.map(({ id, x, y, rotation, texture, flags }) => ({
    id,
    fields: flags.world?.onus ?? null,
    at: {
      x: (x - PADDING) / SQUARE + 0.88,
      y: 18 - (y - PADDING) / SQUARE - 0.63,
      facing: (rotation + (texture.scaleY < 0 ? 0 : 180)) % 360,
    },
  })),
  state: JSON.parse(scene.getFlag("world", "onusState") ?? "{}"),
  selected: canvas.tokens.controlled.map(({ id }) => id),
  shared: JSON.stringify(seen),
});

// As Foundry runs a script macro.
globalThis.runMacro = (source) => new (async () => {}).constructor(`{${source}\n}`)();

// As Foundry loads an installed module, and draws the token controls.
globalThis.loadModule = async (folder) => {
  const manifest = await (await fetch(`${folder}/module.json`)).json();
  game.modules.set(manifest.id, manifest);
  const style = document.createElement("style");
  style.append(...manifest.styles.map((path) => `@import "${folder}/${path}" layer(modules);`));
  await new Promise((onload) => document.head.append(Object.assign(style, { onload })));
  for (const path of manifest.esmodules) await import(`${folder}/${path}`);
  const controls = { tokens: { tools: { select: { visible: false } } } };
  callHooks("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools)) {
    if (tool.visible === false) continue;
    const button = document.createElement("button");
    button.append(tool.title);
    button.onclick = (event) => tool.onChange(event, true);
    document.body.append(button);
  }
};
