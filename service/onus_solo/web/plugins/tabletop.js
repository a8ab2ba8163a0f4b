/**
 * onus-solo for Foundry VTT and Owlbear Rodeo: tokens into a board, and an answer back into token
 * updates. A token is a unit when it carries the unit's fields (`side`, `kind`, `melee`, …).
 *
 * Both tabletops measure in pixels with y growing downward, and turn clockwise.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {facing: number}} Position
 * @typedef {Record<string, unknown>} Fields
 * @typedef {Fields & {unit?: string, facing?: number, applied: boolean}} Effect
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
 * @property {Fields} fields
 *
 * @typedef {{piece: Piece, centre: Point, rotation: number, fields: Fields}} Change
 */

const MARKERS = ["wounds", "status", "no_officer", "general"];

/** The service refused or could not be reached. `message` is for the player. */
export class OnusError extends Error {
  /** @param {string} message @param {Fields} [problem] The service's RFC 9457 problem. */
  constructor(message, problem) {
    super(message);
    this.name = "OnusError";
    this.problem = problem;
  }
}

/**
 * Posts a request to a decision route, by default at the service that served this module.
 *
 * @param {string} route Such as "turn" or "event".
 * @param {Fields} request
 * @param {{service?: string | URL, key?: string, seconds?: number}} [options]
 */
export async function decide(route, request, options = {}) {
  const { service = new URL("..", import.meta.url), key, seconds = 20 } = options;
  const base = String(service).replace(/\/+$/, "");
  let response;
  let body;
  try {
    response = await fetch(`${base}/v1/${route}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(seconds * 1000),
    });
    body = await response.json();
  } catch {
    const origin = globalThis.location?.origin ?? "this page";
    throw new OnusError(
      `Can't reach the AI at ${base}. Is onus-solo running, with ${origin} in ONUS_CORS_ORIGINS?`,
    );
  }
  if (response.ok) return body;
  /** @type {{detail: string}[]} */
  const faults = body.errors ?? [body];
  throw new OnusError(faults.map((fault) => fault.detail).join("\n"), body);
}

/**
 * @typedef {object} FoundryToken A TokenDocument. Its fields are in `flags.world.onus`.
 * @property {string} id
 * @property {string} name
 * @property {number} x Of the top left corner, before rotation.
 * @property {number} y
 * @property {number} width In grid squares.
 * @property {number} height
 * @property {number} rotation 0 faces down the screen.
 * @property {{world?: {onus?: Fields}}} flags
 *
 * @typedef {{sceneX: number, sceneY: number, sceneWidth: number, sceneHeight: number}} SceneRect
 * @typedef {{tokens: Iterable<FoundryToken>, dimensions: SceneRect & {size: number}}} FoundryScene
 */

/**
 * Converts a Foundry scene. By default all of it, less its padding, is the battlefield, and a grid
 * square is one UD.
 *
 * @param {FoundryScene} scene
 * @param {Partial<Battlefield>} [settings]
 */
export function foundry(scene, settings = {}) {
  const { sceneX, sceneY, sceneWidth, sceneHeight, size } = scene.dimensions;
  const pixelsPerUd = settings.pixelsPerUd ?? size;
  const pieces = [...scene.tokens].flatMap((token) => {
    const { id, name, x, y, rotation, flags } = token;
    const [fields, width, height] = [flags.world?.onus, token.width * size, token.height * size];
    const centre = { x: x + width / 2, y: y + height / 2 };
    return fields ? [{ id, name, centre, rotation, width, height, fields }] : [];
  });
  const { board, changes } = convert(pieces, {
    centre: { x: sceneX + sceneWidth / 2, y: sceneY + sceneHeight / 2 },
    width: sceneWidth / pixelsPerUd,
    depth: sceneHeight / pixelsPerUd,
    front: 180,
    ...settings,
    pixelsPerUd,
  });
  return {
    board,
    /** For `scene.updateEmbeddedDocuments("Token", …)`, in the AI's order. @param {Turn} turn */
    updates: (turn) =>
      changes(turn).map(({ piece, centre, rotation, fields }) => ({
        _id: piece.id,
        x: Math.round(centre.x - piece.width / 2),
        y: Math.round(centre.y - piece.height / 2),
        rotation,
        flags: { world: { onus: fields } },
      })),
  };
}

/**
 * @typedef {object} OwlbearImage An Image item. Its fields are in `metadata[OWLBEAR_KEY]`.
 * @property {string} id
 * @property {string} name
 * @property {Point} position Where the image's `grid.offset` is in the scene.
 * @property {number} rotation About that point.
 * @property {Point} scale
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
    .map(({ id, name, position, rotation, scale, image, grid, metadata }) => {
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
        fields: /** @type {Fields} */ (metadata[OWLBEAR_KEY]),
        toCentre,
        metadata,
      };
    });
  const { board, changes } = convert(pieces, {
    centre: { x: (width * pixelsPerUd) / 2, y: (depth * pixelsPerUd) / 2 },
    ...settings,
    pixelsPerUd,
  });
  return {
    board,
    /** Each is to be assigned onto the item with its `id`, in the AI's order. @param {Turn} turn */
    updates: (turn) =>
      changes(turn).map(({ piece, centre, rotation, fields }) => ({
        id: piece.id,
        position: shifted(centre, piece.toCentre, rotation + 180),
        rotation,
        metadata: { ...piece.metadata, [OWLBEAR_KEY]: fields },
      })),
  };
}

/**
 * @template {Piece} P
 * @param {P[]} pieces
 * @param {Battlefield} field
 */
function convert(pieces, { centre, pixelsPerUd, width = 24, depth = 18, view = 0, front = 0 }) {
  /** @param {P} piece */
  function unitOf(piece) {
    const unit = { name: piece.name || undefined, ...piece.fields, id: piece.id };
    const offset = { x: piece.centre.x - centre.x, y: piece.centre.y - centre.y };
    const seen = shifted({ x: 0, y: 0 }, offset, -view);
    const x = rounded(width / 2 + seen.x / pixelsPerUd);
    const y = rounded(depth / 2 - seen.y / pixelsPerUd);
    if (x < 0 || x > width || y < 0 || y > depth) return { ...unit, status: "gone" };
    const sideways = Math.abs(front % 180) === 90;
    const size = {
      width: rounded((sideways ? piece.height : piece.width) / pixelsPerUd),
      depth: rounded((sideways ? piece.width : piece.height) / pixelsPerUd),
    };
    return { size, ...unit, at: { x, y, facing: degrees(piece.rotation + front - view) } };
  }

  /** One change for each effect and each activation. Each holds the token's whole new state. */
  function changes(/** @type {Turn} */ turn) {
    const now = new Map(pieces.map((piece) => [piece.id, { ...piece, piece }]));
    /** @type {(Change & {piece: P})[]} */
    const made = [];
    /** @param {string} id @param {Partial<Position> & {markers?: Fields}} change */
    function update(id, { x, y, facing, markers }) {
      const token = now.get(id);
      if (!token) return;
      if (x !== undefined && y !== undefined) {
        const offset = { x: (x - width / 2) * pixelsPerUd, y: (depth / 2 - y) * pixelsPerUd };
        token.centre = shifted(centre, offset, view);
      }
      if (facing !== undefined) token.rotation = degrees(facing - front + view);
      token.fields = { ...token.fields, ...markers };
      made.push({ ...token });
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

  return { board: { width, depth, units: pieces.map(unitOf) }, changes };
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
