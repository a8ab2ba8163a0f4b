/** Where the service runs. These suit a server; the site, which has none, puts in its own. */

/** @typedef {import("../lib/html.js").Content} Content */

export const host = {
  /** @type {(path: string, init: RequestInit) => Promise<Response>} */
  fetch: (path, init) => fetch(path, init),
  /** @type {(() => Content) | undefined} In place of the news of a slow or lost server. */
  news: undefined,
  /** @type {(() => Content) | undefined} On the first screen, in place of the link to the API. */
  about: undefined,
  /** Whether another device can open a battle by its address. */
  isShared: true,
};
