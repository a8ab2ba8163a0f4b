// A stand-in for Owlbear Rodeo's own page: it frames an extension, and answers the real SDK.

const DPI = 150;
const UNIT = "onus-solo/unit";
const REF = "a-reference";

const room = { role: "GM", ready: true, items: [], metadata: {}, selection: undefined };
const subscribed = new Set();
let frame;

const post = (id, data) => frame.contentWindow.postMessage({ id, data }, new URL(frame.src).origin);

function announce(topic, event, data) {
  if (subscribed.has(`${topic}_SUBSCRIBE`)) post(event, data);
}
const itemsChanged = () => announce("OBR_SCENE_ITEMS", "OBR_SCENE_ITEMS_EVENT_CHANGE", room);
const playerChanged = () => announce("OBR_PLAYER", "OBR_PLAYER_EVENT_CHANGE", { player: room });
const item = (id) => room.items.find((each) => each.id === id);

// What is stored crosses the network, so it is plain data.
const stored = (value) => JSON.parse(JSON.stringify(value));

const CALLS = {
  OBR_PLAYER_GET_ROLE: () => ({ role: room.role }),
  OBR_PLAYER_GET_SELECTION: () => ({ selection: room.selection }),
  OBR_PLAYER_SELECT: ({ items }) => select(...items),
  OBR_SCENE_IS_READY: () => ({ ready: room.ready }),
};
const SCENE_CALLS = {
  OBR_SCENE_GRID_GET_DPI: () => ({ dpi: DPI }),
  OBR_SCENE_GET_METADATA: () => ({ metadata: room.metadata }),
  OBR_SCENE_SET_METADATA({ update }) {
    if (room.metadataRefusal) throw new Error(room.metadataRefusal);
    Object.assign(room.metadata, stored(update));
    announce("OBR_SCENE_METADATA", "OBR_SCENE_METADATA_EVENT_CHANGE", room);
  },
  OBR_SCENE_ITEMS_GET_ALL_ITEMS: () => ({ items: room.items }),
  OBR_SCENE_ITEMS_GET_ITEMS: ({ ids }) => ({
    items: room.items.filter(({ id }) => ids.includes(id)),
  }),
  OBR_SCENE_ITEMS_UPDATE_ITEMS({ updates }) {
    if (room.refusal) throw new Error(room.refusal);
    for (const update of updates) Object.assign(item(update.id), stored(update));
    itemsChanged();
  },
};

addEventListener("message", ({ data: { id, data, nonce, ref } }) => {
  if (ref !== REF) return;
  if (id.endsWith("_SUBSCRIBE")) return subscribed.add(id);
  try {
    const call = CALLS[id] ?? (room.ready && SCENE_CALLS[id]);
    if (!call) throw new Error(`Nothing answers ${id}`);
    post(`${id}_RESPONSE${nonce}`, call(data) ?? {});
  } catch ({ name, message }) {
    post(`${id}_ERROR${nonce}`, { error: { name, message } });
  }
});

// What follows is for the tests to call.

globalThis.room = room;

globalThis.addExtension = async (address) => {
  const { action } = await (await fetch(address)).json();
  await fetch(new URL(action.icon, address));
  const popover = new URL(action.popover, address);
  popover.searchParams.set("obrref", btoa(`${location.origin} a-room`));
  frame?.remove();
  subscribed.clear();
  frame = document.createElement("iframe");
  Object.assign(frame, { src: popover, width: action.width, height: action.height });
  frame.title = action.title;
  // The least that the SDK can work with: no forms, and no dialogs.
  frame.sandbox = "allow-scripts allow-same-origin";
  await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  // Only now, so that a call from the extension's first lines would throw.
  post("OBR_READY", { ref: REF, userId: "a-user" });
};

// A unit with no `side` becomes a token with no numbers.
globalThis.layOut = (units, state) => {
  room.items = units.map(({ id, name, at, ...fields }) => ({
    ...{ id, name, type: "IMAGE", visible: true, rotation: at.facing },
    position: { x: at.x * DPI, y: (18 - at.y) * DPI },
    scale: { x: 0.88, y: 0.945 },
    image: { width: 600, height: 400 },
    grid: { dpi: 300, offset: { x: 300, y: 200 } },
    metadata: { "another-extension": 1, ...(fields.side && { [UNIT]: fields }) },
  }));
  room.items.push({ id: "a drawing", type: "CURVE", metadata: {} });
  room.metadata = state ? { "onus-solo/state": state } : {};
  itemsChanged();
};

globalThis.select = (...ids) => {
  room.selection = ids.length ? ids : undefined;
  playerChanged();
};

globalThis.hide = (id) => {
  item(id).visible = false;
  itemsChanged();
};

// It faces as it did: the picture is upside down, and the token is turned round.
globalThis.flip = (id) => {
  item(id).scale.y *= -1;
  item(id).rotation += 180;
  itemsChanged();
};

globalThis.closeScene = () => {
  room.ready = false;
  announce("OBR_SCENE_READY", "OBR_SCENE_EVENT_READY_CHANGE", room);
};

globalThis.readScene = () => ({
  units: room.items
    .filter(({ image }) => image)
    .map(({ id, position, rotation, scale, metadata }) => ({
      id,
      fields: metadata[UNIT] ?? null,
      at: {
        x: position.x / DPI,
        y: 18 - position.y / DPI,
        facing: (rotation + (scale.y < 0 ? 180 : 0)) % 360,
      },
    })),
  state: room.metadata["onus-solo/state"] ?? {},
  selected: room.selection ?? [],
  shared: JSON.stringify(room),
});
