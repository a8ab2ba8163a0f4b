/** Runs the service on Pyodide, away from the page, and answers the page's requests. */

import * as games from "./games.js";

/**
 * @typedef {object} Asked
 * @property {number} id
 * @property {string} method
 * @property {string} path
 * @property {string} query
 * @property {[string, string][]} headers
 * @property {Uint8Array} body
 */

/**
 * @typedef {{loaded: number} | {isReady: true} | {failure: string} | {isNewGame: true}
 *   | {trouble: import("./games.js").Trouble}
 *   | {id: number, status: number, headers: [string, string][]}
 *   | {id: number, chunk: Uint8Array} | {id: number, isOver: true}} Told
 */

const ENGINE = new URL("../engine/", import.meta.url).href;
// Python can import from a zip, but for machine code, which only msgspec has.
const START = `
import sys, zipfile

with zipfile.ZipFile("/service.zip") as service:
    service.extractall("/native", [name for name in service.namelist() if name.startswith("msgspec/")])
sys.path[:0] = ["/native", "/service.zip"]

from onus_solo.api.site.app import Site

Site
`;

/** @param {Told} news */
const tell = (news) => postMessage(news);

games.watchers.onTrouble = (trouble) => tell({ trouble });
games.watchers.onNewGame = () => tell({ isNewGame: true });

/** @type {Map<number, () => void>} For each answer under way, what ends it. */
const underWay = new Map();
const starting = start();
starting.then(
  () => tell({ isReady: true }),
  (error) => tell({ failure: String(error) }),
);

self.onmessage = async (/** @type {MessageEvent<Asked | {abandon: number}>} */ { data }) => {
  if ("abandon" in data) return underWay.get(data.abandon)?.();
  const { id } = data;
  const exchange = {
    ...data,
    abandoned: new Promise((end) => underWay.set(id, () => end(undefined))),
    /** @type {(status: number, headers: import("./games.js").FromPython) => void} */
    begin: (status, headers) => tell({ id, status, headers: headers.toJs() }),
    write: (/** @type {import("./games.js").FromPython} */ chunk) =>
      tell({ id, chunk: chunk.toJs() }),
  };
  try {
    await (await starting).answer(exchange);
    tell({ id, isOver: true });
  } catch (error) {
    tell({ failure: String(error) });
  } finally {
    underWay.delete(id);
  }
};

async function start() {
  countDownloads(await (await fetch(`${ENGINE}sizes.json`)).json());
  const [pyodide, service] = await Promise.all([python(), unpacked("service.bin")]);
  pyodide.FS.writeFile("/service.zip", new Uint8Array(await service.arrayBuffer()));
  return pyodide.runPython(START)(games);
}

async function python() {
  const [{ loadPyodide }, module, stdlib] = await Promise.all([
    import(`${ENGINE}pyodide.js`),
    import(`${ENGINE}pyodide.asm.js`),
    unpacked("stdlib.bin"),
  ]);
  const stdLibURL = URL.createObjectURL(stdlib);
  const createPyodideModule = module.default;
  const pyodide = await loadPyodide({ indexURL: ENGINE, stdLibURL, createPyodideModule });
  URL.revokeObjectURL(stdLibURL);
  return pyodide;
}

/** @param {string} name */
async function unpacked(name) {
  const { body } = await fetch(ENGINE + name);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).blob();
}

/**
 * Pyodide fetches its own files, and tells nobody how far it has got.
 * @param {Record<string, number>} sizes
 */
function countDownloads(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const plainFetch = fetch;
  let loaded = 0;
  /** @type {UnderlyingSink<Uint8Array>} */
  const counter = {
    write(chunk) {
      loaded += chunk.length;
      tell({ loaded: loaded / total });
    },
  };
  self.fetch = async (...asked) => {
    const response = await plainFetch(...asked);
    if (!response.url.startsWith(ENGINE)) return response;
    if (!response.ok) tell({ failure: `${response.url}: ${response.status}` });
    void response
      .clone()
      .body?.pipeTo(new WritableStream(counter))
      .catch((error) => tell({ failure: String(error) }));
    return response;
  };
}
