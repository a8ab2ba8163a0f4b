/**
 * The service's address, its key and the language. They stay in this browser: in the scene, any
 * player could read the key, or change the address that it is sent to.
 */

/** @import { Connection, Tabletop } from "./types.js" */

const STORED = "onus-solo/connection";

/** @param {Tabletop} tabletop @returns {Connection} */
export function storedConnection({ service, lang }) {
  /** @type {Connection} */
  const first = { service, key: "", lang: lang.startsWith("es") ? "es" : "en" };
  try {
    return { ...first, ...JSON.parse(localStorage.getItem(STORED) ?? "{}") };
  } catch {
    return first;
  }
}

/** False if the browser refuses, as it may to a frame. @param {Connection} connection */
export function storeConnection(connection) {
  try {
    localStorage.setItem(STORED, JSON.stringify(connection));
    return true;
  } catch {
    return false;
  }
}
