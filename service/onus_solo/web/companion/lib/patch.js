/** Merge patches (RFC 7396), so that a form sends only what it changed. */

/** @typedef {Record<string, any>} Fields */

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/**
 * Of the fields that `wanted` names, those that differ. One that is undefined there is removed.
 * @param {Fields} old
 * @param {Fields} wanted
 * @returns {Fields}
 */
export function difference(old, wanted) {
  const changes = Object.entries(wanted).flatMap(([name, value]) => {
    if (!(isRecord(value) && isRecord(old[name])))
      return same(old[name], value) ? [] : [[name, value ?? null]];
    const inner = difference(old[name], value);
    return isEmpty(inner) ? [] : [[name, inner]];
  });
  return Object.fromEntries(changes);
}

/** @param {Fields} patch */
export const isEmpty = (patch) => Object.keys(patch).length === 0;

/**
 * @template {Fields} T
 * @param {T} whole
 * @param {Fields} patch
 * @returns {T}
 */
export function patched(whole, patch) {
  const changed = Object.entries(patch).map(([name, value]) => [
    name,
    isRecord(value) ? patched(whole[name] ?? {}, value) : (value ?? undefined),
  ]);
  return { ...whole, ...Object.fromEntries(changed) };
}

/**
 * What `whole` has in the fields that a patch would change.
 * @param {Fields} whole
 * @param {Fields} patch
 * @returns {Fields}
 */
export const replacedBy = (whole, patch) =>
  Object.fromEntries(
    Object.entries(patch).map(([name, value]) => [
      name,
      isRecord(value) && isRecord(whole[name])
        ? replacedBy(whole[name], value)
        : (whole[name] ?? null),
    ]),
  );
