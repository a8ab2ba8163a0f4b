// A stand-in for the parts of Foundry VTT that the macro uses.

const SQUARE = 100;
const PADDING = 600;

// Foundry's documents keep their data behind getters, so spreading one copies nothing.
const documentOf = (data) => Object.create(data);

globalThis.layOut = (board) => {
  const stored = board.units.map(({ id, name, at, ...onus }) => ({
    id,
    name,
    x: Math.round(PADDING + (at.x - 0.88) * SQUARE),
    y: Math.round(PADDING + (18 - at.y - 0.63) * SQUARE),
    width: 1.76,
    height: 1.26,
    rotation: (at.facing + 180) % 360,
    flags: { world: { onus } },
  }));
  const scenery = { id: "tree", name: "Tree", x: 900, y: 900, width: 1, height: 1, flags: {} };
  const tokens = new Map([...stored, scenery].map((data) => [data.id, documentOf(data)]));
  const seen = { stored, flags: {}, chat: [], errors: [], moved: [] };
  const scene = {
    dimensions: {
      sceneX: PADDING,
      sceneY: PADDING,
      sceneWidth: 2400,
      sceneHeight: 1800,
      size: 100,
    },
    tokens: { [Symbol.iterator]: () => tokens.values(), get: (id) => tokens.get(id) },
    getFlag: (scope, key) => seen.flags[`${scope}.${key}`],
    setFlag: async (scope, key, value) => Object.assign(seen.flags, { [`${scope}.${key}`]: value }),
    async updateEmbeddedDocuments(_kind, [{ _id, ...update }]) {
      Object.assign(Object.getPrototypeOf(tokens.get(_id)), update);
      seen.moved.push(_id);
    },
  };
  Object.assign(globalThis, {
    seen,
    canvas: { scene, tokens: { controlled: [] } },
    game: { i18n: { lang: "en" }, keyboard: { isModifierActive: () => Boolean(seen.shift) } },
    ui: { notifications: { error: (html) => seen.errors.push(html) } },
    ChatMessage: { create: async ({ content }) => seen.chat.push(content) },
  });
};

globalThis.select = (...ids) => {
  canvas.tokens.controlled = ids.map((id) => ({ document: canvas.scene.tokens.get(id) }));
};

// As Foundry runs a script macro.
globalThis.runMacro = (source) => new (async () => {}).constructor(`{${source}\n}`)();
