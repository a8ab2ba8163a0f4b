/** The arithmetic of moving cards about by hand. Lengths are in the board's own unit. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Position & {width: number, depth: number, id?: string}} Rectangle */
/** @typedef {Position & {target?: string}} Place With the enemy that it lies against. */

const SNAP_UD = 0.35;
const SEARCH_UD = 5;
const WAYS = [180, 90, 270, 135, 225, 0, 45, 315];
const SAME_WAY_DEGREES = 12;

/** @param {number} value */
const rounded = (value) => Math.round(value * 1000) / 1000;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Degrees clockwise, as `facing` is.
 * @param {Point} from
 * @param {Point} to
 */
export const bearing = (from, to) => (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;

/** @param {number} degrees */
export const normal = (degrees) => ((degrees % 360) + 360) % 360;

/**
 * @param {Position} from
 * @param {number} ahead
 * @param {number} [right]
 * @returns {Point}
 */
export function step(from, ahead, right = 0) {
  const angle = (from.facing * Math.PI) / 180;
  return {
    x: from.x + ahead * Math.sin(angle) + right * Math.cos(angle),
    y: from.y + ahead * Math.cos(angle) - right * Math.sin(angle),
  };
}

/**
 * The reverse of `step`.
 * @param {Position} from
 * @param {Point} point
 */
function offset(from, point) {
  const angle = ((bearing(from, point) - from.facing) * Math.PI) / 180;
  const length = distance(from, point);
  return { ahead: length * Math.cos(angle), right: length * Math.sin(angle) };
}

/**
 * @param {Position} at
 * @param {{width: number, depth: number}} table
 * @returns {Position}
 */
export function onTable(at, table) {
  return {
    x: rounded(clamp(at.x, 0, table.width)),
    y: rounded(clamp(at.y, 0, table.depth)),
    facing: rounded(normal(at.facing)),
  };
}

/**
 * The nearest place on each side of `enemy` where the card's front would lie flat against it.
 * @param {Rectangle} card
 * @param {Rectangle} enemy
 * @param {number} pull How near the middle of a side the card is drawn to that middle.
 * @param {number} section The least edge that the two share, where both are that long.
 * @returns {Place[]}
 */
function contacts(card, enemy, pull, section) {
  return [0, 90, 180, 270].map((turn) => {
    const side = { ...enemy, facing: enemy.facing + turn };
    const [length, thickness] =
      turn % 180 ? [enemy.depth, enemy.width] : [enemy.width, enemy.depth];
    const slide = (length + card.width) / 2 - Math.min(section, length, card.width);
    const { right } = offset(side, card);
    const along = Math.abs(right) < pull ? 0 : clamp(right, -slide, slide);
    return {
      ...step(side, (thickness + card.depth) / 2, along),
      facing: side.facing + 180,
      target: enemy.id,
    };
  });
}

/**
 * The two places shoulder to shoulder with a friend who faces the same way.
 * @param {Rectangle} card
 * @param {Rectangle} friend
 * @returns {Position[]}
 */
function shoulders(card, friend) {
  if (normal(card.facing - friend.facing + SAME_WAY_DEGREES) > 2 * SAME_WAY_DEGREES) return [];
  return [-1, 1].map((hand) => ({
    ...step(friend, (friend.depth - card.depth) / 2, (hand * (friend.width + card.width)) / 2),
    facing: friend.facing,
  }));
}

/**
 * Whether two cards lie one over the other, by more than `slack`.
 * @param {Rectangle} a
 * @param {Rectangle} b
 * @param {number} slack
 */
function overlap(a, b, slack) {
  const angle = ((a.facing - b.facing) * Math.PI) / 180;
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const reaches = (/** @type {Rectangle} */ one, /** @type {Rectangle} */ other) => {
    const { ahead, right } = offset(one, other);
    return (
      Math.abs(ahead) + slack < (one.depth + other.depth * cos + other.width * sin) / 2 &&
      Math.abs(right) + slack < (one.width + other.width * cos + other.depth * sin) / 2
    );
  };
  return reaches(a, b) && reaches(b, a);
}

/**
 * @param {Rectangle} card
 * @param {Place[]} places
 * @param {Rectangle[]} others
 * @param {number} ud
 */
function nearestFree(card, places, others, ud) {
  return places
    .sort((a, b) => distance(a, card) - distance(b, card))
    .find((place) => isFree({ ...card, ...place }, others, ud));
}

/**
 * @param {Rectangle} card
 * @param {Rectangle[]} others
 * @param {number} ud
 */
const isFree = (card, others, ud) => !others.some((other) => overlap(card, other, ud / 20));

/**
 * Where a dragged card settles: against an enemy, in line with a friend, or nowhere special.
 * @param {Rectangle} card
 * @param {{enemies: Rectangle[], friends: Rectangle[]}} around
 * @param {number} ud One UD in the board's unit.
 * @param {number} section The rules' `section`, in the board's unit.
 */
export function snap(card, { enemies, friends }, ud, section) {
  const pull = SNAP_UD * ud;
  const settle = (/** @type {Place[]} */ places) => {
    const near = places.filter((place) => distance(place, card) < pull);
    return nearestFree(card, near, [...enemies, ...friends], ud);
  };
  return (
    settle(enemies.flatMap((enemy) => contacts(card, enemy, pull / 2, section))) ??
    settle(friends.flatMap((friend) => shoulders(card, friend)))
  );
}

/**
 * The nearest free place in contact with an enemy, however far.
 * @param {Rectangle} card
 * @param {{enemies: Rectangle[], friends: Rectangle[]}} around
 * @param {number} ud
 * @param {number} section
 */
export function intoContact(card, { enemies, friends }, ud, section) {
  const places = enemies.flatMap((enemy) => contacts(card, enemy, SNAP_UD * ud, section));
  return nearestFree(card, places, [...enemies, ...friends], ud);
}

/**
 * The nearest place on the table where the card covers no other: where it is, if that will do.
 * @param {Rectangle} card
 * @param {Rectangle[]} others
 * @param {{width: number, depth: number, ud: number}} table
 */
export function beside(card, others, table) {
  const near = others.filter(
    (other) => distance(card, other) < (SEARCH_UD + 1) * table.ud + other.width + card.width,
  );
  for (let away = 0; away <= SEARCH_UD; away += 0.1 + away / 10) {
    const ring = (away ? WAYS : [0]).map((turn) =>
      onTable(
        { ...step({ ...card, facing: card.facing + turn }, away * table.ud), facing: card.facing },
        table,
      ),
    );
    const free = ring.find((place) => isFree({ ...card, ...place }, near, table.ud));
    if (free) return free;
  }
  return onTable(card, table);
}
