/**
 * onus-solo for Foundry VTT and Owlbear Rodeo: tokens into a board, and an answer back into token
 * updates. A token is a unit when it carries the unit's fields (`side`, `kind`, `melee`, …). A
 * hidden one is left out, unless it is lost: those count towards victory. This file imports nothing,
 * so that a macro can load or copy it alone.
 *
 * Both tabletops measure in pixels with y growing downward, and turn clockwise.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {facing: number}} Position
 * @typedef {Record<string, unknown>} Fields
 * @typedef {Fields & {unit?: string, facing?: number, applied: boolean}} Effect
 * @typedef {Fields & {id: string, at?: Position}} Unit
 * @typedef {{orders: {effects: Effect[]}[], activations: {unit: string, to: Position}[]}} Turn
 *
 * @typedef {object} Battlefield
 * @property {Point} centre Its middle, in the scene's pixels.
 * @property {number} pixelsPerUd
 * @property {number} [width] In UD. Default: 24.
 * @property {number} [depth] In UD. Default: 18.
 * @property {number} [view] The way the player looks, in degrees clockwise from up. Default: 0.
 * @property {number} [front] The way an unrotated token faces, likewise. Default: the tabletop's.
 *
 * @typedef {object} Piece A token, in terms that both tabletops share.
 * @property {string} id
 * @property {string} name
 * @property {Point} centre
 * @property {number} rotation
 * @property {number} width In pixels, before rotation.
 * @property {number} height
 * @property {Point} scale Of its picture, which is flipped where this is negative.
 * @property {boolean} hidden
 * @property {boolean} defeated
 * @property {Fields} fields
 *
 * @typedef {{piece: Piece, centre: Point, rotation: number, fields: Fields}} Change
 */

const UNMARKED = { wounds: 0, status: "steady", no_officer: false, general: false };
const MARKERS = Object.keys(UNMARKED);

/** The service refused or could not be reached. `message` is for the player. */
export class OnusError extends Error {
  /** @param {string} message @param {Fields} [problem] The service's RFC 9457 problem. */
  constructor(message, problem) {
    super(message);
    this.name = "OnusError";
    this.problem = problem;
  }
}

const FAILURES = {
  en: {
    slow: "The AI at {base} took too long to answer. Try again.",
    other: "Something answers at {base}, but it is not onus-solo. Check the address.",
    origin:
      "The AI at {base} does not allow this page. Start it with {origin} in ONUS_CORS_ORIGINS.",
    insecure:
      "Your browser does not let this https page call {base}. Give the AI an https address.",
    local:
      "Can't reach the AI at {base}. If onus-solo is running, your browser is blocking it: allow " +
      "this site to reach your local network, or give the AI an https address. Safari needs https.",
    down: "Can't reach the AI at {base}. Is onus-solo running?",
  },
  es: {
    slow: "La IA de {base} ha tardado demasiado en responder. Vuelve a intentarlo.",
    other: "Algo responde en {base}, pero no es onus-solo. Revisa la dirección.",
    origin: "La IA de {base} no admite esta página. Iníciala con {origin} en ONUS_CORS_ORIGINS.",
    insecure:
      "Tu navegador no deja que esta página https llame a {base}. Da a la IA una dirección https.",
    local:
      "No se llega a la IA de {base}. Si onus-solo está en marcha, lo bloquea tu navegador: deja " +
      "que este sitio acceda a tu red local, o da a la IA una dirección https. Safari exige https.",
    down: "No se llega a la IA de {base}. ¿Está onus-solo en marcha?",
  },
};

/** @typedef {{service?: string | URL, key?: string, seconds?: number, lang?: string}} Options */

/**
 * Posts a request to a decision route, by default at the service that served this module.
 *
 * @param {string} route Such as "turn" or "event".
 * @param {Fields} request
 * @param {Options} [options]
 */
export async function decide(route, request, options = {}) {
  const lang = typeof request.lang === "string" ? request.lang : undefined;
  return call(route, { method: "POST", body: JSON.stringify(request) }, { lang, ...options });
}

/** Gets a reference route. @param {string} route Such as "rosters". @param {Options} [options] */
export async function lookUp(route, options = {}) {
  return call(route, {}, options);
}

/** @param {string} route @param {RequestInit} request @param {Options} options */
async function call(route, request, options) {
  const { service = new URL("..", import.meta.url), key, seconds = 20, lang } = options;
  const base = String(service).replace(/\/+$/, "");
  const signal = AbortSignal.timeout(seconds * 1000);
  const headers = {
    "Content-Type": "application/json",
    ...(lang && { "Accept-Language": lang }),
    ...(key && { Authorization: `Bearer ${key}` }),
  };
  const sent = fetch(`${base}/v1/${route}`, { ...request, headers, signal });
  const response = await sent.catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  if (body?.detail) {
    /** @type {{detail: string}[]} */
    const faults = body.errors ?? [body];
    throw new OnusError(faults.map((fault) => fault.detail).join("\n"), body);
  }
  const failure = signal.aborted ? "slow" : response ? "other" : await whyUnreached(base, signal);
  const values = { "{base}": base, "{origin}": globalThis.location?.origin };
  const text = FAILURES[lang === "es" ? "es" : "en"][failure];
  throw new OnusError(text.replace(/{\w+}/g, (name) => Reflect.get(values, name)));
}

/** `fetch` fails alike whatever the cause. @param {string} base @param {AbortSignal} signal */
async function whyUnreached(base, signal) {
  const page = globalThis.location;
  if (!page || !URL.canParse(base)) return "down";
  // This needs no leave from the service, so it fails only where nothing answers or may be asked.
  if (await fetch(`${base}/health/live`, { mode: "no-cors", signal }).catch(() => false)) {
    return "origin";
  }
  const service = new URL(base);
  if (isLoopback(service)) return isLoopback(page) && page.protocol === "http:" ? "down" : "local";
  return page.protocol === "https:" && service.protocol === "http:" ? "insecure" : "down";
}

/** @param {{hostname: string}} address */
function isLoopback({ hostname }) {
  return /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

/**
 * @typedef {object} FoundryData What is stored of a token. Its fields are in `flags.world.onus`.
 * @property {string} name
 * @property {number} x Of the top left corner, before rotation.
 * @property {number} y
 * @property {number} width In grid squares.
 * @property {number} height
 * @property {number} rotation 0 faces down the screen.
 * @property {boolean} [hidden]
 * @property {{scaleX?: number, scaleY?: number}} [texture]
 * @property {{world?: {onus?: Fields | null}}} flags
 *
 * @typedef {FoundryData & {
 *   id: string | null,
 *   _source?: FoundryData,
 *   combatant?: {isDefeated: boolean} | null,
 *   hasStatusEffect?(status: string): boolean,
 * }} FoundryToken A TokenDocument.
 *
 * @typedef {{sceneX: number, sceneY: number, sceneWidth: number, sceneHeight: number}} SceneRect
 * @typedef {{tokens: Iterable<FoundryToken>, dimensions: SceneRect & {size: number}}} FoundryScene
 */

/**
 * Converts a Foundry scene. By default all of it, less its padding, is the battlefield, and a grid
 * square is one UD.
 *
 * @param {FoundryScene} scene
 * @param {Partial<Battlefield> & {defeated?: string}} [settings] `defeated` is that status's id.
 */
export function foundry(scene, settings = {}) {
  const { sceneX, sceneY, sceneWidth, sceneHeight, size } = scene.dimensions;
  const pixelsPerUd = settings.pixelsPerUd ?? size;
  const pieces = [...scene.tokens].flatMap((token) => {
    // While a token slides, the document's own values are those of the animation.
    const data = token._source ?? token;
    const fields = data.flags.world?.onus;
    if (!fields || !token.id) return [];
    const [width, height] = [data.width * size, data.height * size];
    const isMarked = token.hasStatusEffect?.(settings.defeated ?? "dead");
    return {
      id: token.id,
      name: data.name,
      centre: { x: data.x + width / 2, y: data.y + height / 2 },
      rotation: data.rotation,
      width,
      height,
      scale: { x: data.texture?.scaleX ?? 1, y: data.texture?.scaleY ?? 1 },
      hidden: Boolean(data.hidden),
      defeated: Boolean(isMarked || token.combatant?.isDefeated),
      fields,
    };
  });
  const { board, changes, differences } = convert(pieces, {
    centre: { x: sceneX + sceneWidth / 2, y: sceneY + sceneHeight / 2 },
    width: sceneWidth / pixelsPerUd,
    depth: sceneHeight / pixelsPerUd,
    front: 180,
    ...settings,
    pixelsPerUd,
  });
  /** @param {Change} change */
  const update = ({ piece, centre, rotation, fields }) => ({
    _id: piece.id,
    x: Math.round(centre.x - piece.width / 2),
    y: Math.round(centre.y - piece.height / 2),
    rotation,
    flags: { world: { onus: fields } },
  });
  return {
    board,
    /** For `scene.updateEmbeddedDocuments("Token", …)`, in the AI's order. @param {Turn} turn */
    updates: (turn) => changes(turn).map(update),
    /** Likewise, one for each token that an answer's `board` changes. @param {{units: Unit[]}} to */
    updatesTo: (to) => differences(to).map(update),
    /** @type {object} For that call. Else a wall would stop a token, and a move might turn it. */
    options: { constrainOptions: { ignoreWalls: true, ignoreCost: true }, autoRotate: false },
  };
}

/**
 * @typedef {object} OwlbearImage An Image item. Its fields are in `metadata[OWLBEAR_KEY]`.
 * @property {string} id
 * @property {string} name
 * @property {Point} position Where the image's `grid.offset` is in the scene.
 * @property {number} rotation About that point.
 * @property {Point} scale
 * @property {boolean} [visible]
 * @property {{width: number, height: number}} image In the image's own pixels.
 * @property {{dpi: number, offset: Point}} grid Likewise.
 * @property {Record<string, unknown>} metadata
 */

export const OWLBEAR_KEY = "onus-solo/unit";

/**
 * Converts Owlbear Rodeo items. By default a grid cell is one UD, the battlefield's far left corner
 * is the scene's origin, and the top of an image is its front.
 *
 * @param {Iterable<OwlbearImage>} items
 * @param {number} dpi From `OBR.scene.grid.getDpi()`.
 * @param {Partial<Battlefield>} [settings]
 */
export function owlbear(items, dpi, settings = {}) {
  const { pixelsPerUd = dpi, width = 24, depth = 18 } = settings;
  const pieces = [...items]
    .filter((item) => item.image && item.metadata[OWLBEAR_KEY])
    .map(({ id, name, position, rotation, scale, visible, image, grid, metadata }) => {
      const [wide, tall] = [(scale.x * dpi) / grid.dpi, (scale.y * dpi) / grid.dpi];
      const toCentre = {
        x: (image.width / 2 - grid.offset.x) * wide,
        y: (image.height / 2 - grid.offset.y) * tall,
      };
      return {
        id,
        name,
        centre: shifted(position, toCentre, rotation),
        rotation,
        width: Math.abs(image.width * wide),
        height: Math.abs(image.height * tall),
        scale,
        hidden: visible === false,
        defeated: false,
        fields: /** @type {Fields} */ (metadata[OWLBEAR_KEY]),
        toCentre,
        metadata,
      };
    });
  const { board, changes, differences } = convert(pieces, {
    centre: { x: (width * pixelsPerUd) / 2, y: (depth * pixelsPerUd) / 2 },
    ...settings,
    pixelsPerUd,
  });
  /** @param {Change & {piece: (typeof pieces)[number]}} change */
  const update = ({ piece, centre, rotation, fields }) => ({
    id: piece.id,
    position: shifted(centre, piece.toCentre, rotation + 180),
    rotation,
    metadata: { ...piece.metadata, [OWLBEAR_KEY]: fields },
  });
  return {
    board,
    /** Each is to be assigned onto the item with its `id`, in the AI's order. @param {Turn} turn */
    updates: (turn) => changes(turn).map(update),
    /** Likewise, one for each item that an answer's `board` changes. @param {{units: Unit[]}} to */
    updatesTo: (to) => differences(to).map(update),
  };
}

/**
 * @template {Piece} P
 * @param {P[]} pieces
 * @param {Battlefield} field
 */
function convert(pieces, { centre, pixelsPerUd, width = 24, depth = 18, view = 0, front = 0 }) {
  /** The way that its picture faces before it is rotated. @param {Piece} piece */
  function frontOf({ scale }) {
    const mirrored = scale.x < 0 ? -front : front;
    return scale.y < 0 ? 180 - mirrored : mirrored;
  }

  /** @param {P} piece @returns {Unit} */
  function unitOf(piece) {
    // Foundry merges an update into a flag, so a field that was taken away is left as null.
    const fields = Object.entries(piece.fields).filter(([, value]) => value !== null);
    const unit = { name: piece.name || undefined, ...Object.fromEntries(fields), id: piece.id };
    const offset = { x: piece.centre.x - centre.x, y: piece.centre.y - centre.y };
    const seen = shifted({ x: 0, y: 0 }, offset, -view);
    const x = rounded(width / 2 + seen.x / pixelsPerUd);
    const y = rounded(depth / 2 - seen.y / pixelsPerUd);
    const isOff = x < 0 || x > width || y < 0 || y > depth;
    if (isOff || piece.defeated) return { ...unit, status: "gone" };
    const sideways = Math.abs(front % 180) === 90;
    const size = {
      width: rounded((sideways ? piece.height : piece.width) / pixelsPerUd),
      depth: rounded((sideways ? piece.width : piece.height) / pixelsPerUd),
    };
    return { size, ...unit, at: { x, y, facing: degrees(piece.rotation + frontOf(piece) - view) } };
  }

  /** @param {Change & {piece: P}} token @param {Partial<Position> & {markers?: Fields}} change */
  function changed(token, { x, y, facing, markers }) {
    const after = { ...token, fields: { ...token.fields, ...markers } };
    if (x !== undefined && y !== undefined) {
      const offset = { x: (x - width / 2) * pixelsPerUd, y: (depth / 2 - y) * pixelsPerUd };
      after.centre = shifted(centre, offset, view);
    }
    if (facing !== undefined) after.rotation = degrees(facing - frontOf(token.piece) + view);
    return after;
  }

  /** One change for each effect and each activation. Each holds the token's whole new state. */
  function changes(/** @type {Turn} */ turn) {
    const now = new Map(pieces.map((piece) => [piece.id, { ...piece, piece }]));
    /** @type {(Change & {piece: P})[]} */
    const made = [];
    /** @param {string} id @param {Partial<Position> & {markers?: Fields}} change */
    function update(id, change) {
      const token = now.get(id);
      if (token) made.push({ ...Object.assign(token, changed(token, change)) });
    }
    for (const effect of turn.orders.flatMap((order) => order.effects)) {
      if (!effect.applied || !effect.unit) continue;
      for (const { id, fields } of effect.general ? now.values() : []) {
        if (fields.side === "ai" && fields.general) update(id, { markers: { general: false } });
      }
      const markers = Object.entries(effect).filter(([name]) => MARKERS.includes(name));
      update(effect.unit, { facing: effect.facing, markers: Object.fromEntries(markers) });
    }
    for (const { unit, to } of turn.activations) update(unit, to);
    return made;
  }

  /** One change for each token that stands or is marked otherwise on that board. */
  function differences(/** @type {{units: Unit[]}} */ { units }) {
    return pieces.flatMap((piece) => {
      /** @type {Unit} */
      const was = { ...UNMARKED, ...unitOf(piece) };
      const found = units.find(({ id }) => id === piece.id);
      if (!found || !was.at) return [];
      /** @type {Unit} */
      const now = { ...UNMARKED, ...found };
      const marked = MARKERS.filter((name) => now[name] !== was[name]);
      const markers = Object.fromEntries(marked.map((name) => [name, now[name]]));
      const at = JSON.stringify(now.at) === JSON.stringify(was.at) ? undefined : now.at;
      return at || marked.length ? changed({ ...piece, piece }, { ...at, markers }) : [];
    });
  }

  const units = pieces.filter((piece) => !piece.hidden || isLost(piece)).map(unitOf);
  return { board: { width, depth, units }, changes, differences };
}

/** @param {Piece} piece */
function isLost({ defeated, fields }) {
  return defeated || fields.status === "gone" || Number(fields.wounds) >= Number(fields.life);
}

/** `from`, plus `by` turned clockwise. @param {Point} from @param {Point} by @param {number} angle */
function shifted(from, by, angle) {
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  return { x: from.x + by.x * cos - by.y * sin, y: from.y + by.x * sin + by.y * cos };
}

/** @param {number} angle */
function degrees(angle) {
  return rounded(((angle % 360) + 360) % 360) % 360;
}

/** @param {number} value */
function rounded(value) {
  return Math.round(value * 1000) / 1000;
}
