/** The worker that runs the service, as the page sees it: a `fetch`, and how it is doing. */

import { repaint } from "../companion/lib/paint.js";
import { ownScript } from "./scripts.js";

/** @typedef {import("./worker.js").Told} Told */

/** A `Response` with one of these may have no body at all. */
const BODILESS = [204, 304];
const ROOT = new URL("..", import.meta.url);

export class Engine {
  /** The share of its files that have come. */
  loaded = 0;
  isReady = false;
  hasFailed = false;
  /** @type {import("./games.js").Trouble} */
  trouble = "";
  onReady = () => {};
  onNewGame = () => {};
  #worker = new Worker(ownScript("site/worker.js"), { type: "module" });
  /** @type {Map<number, (told: Told) => void>} */
  #listeners = new Map();
  #asked = 0;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => this.#hear({ failure: event.message ?? "no worker" });
  }

  /**
   * It waits for as long as the engine loads or thinks: `signal` can only end a stream.
   * @param {string} path
   * @param {RequestInit} init
   * @returns {Promise<Response>}
   */
  async fetch(path, { signal, ...init }) {
    const request = new Request(new URL(path, ROOT), init);
    const body = new Uint8Array(await request.arrayBuffer());
    if (this.hasFailed) throw new TypeError("The engine has stopped.");
    const { pathname, search } = new URL(request.url);
    const id = ++this.#asked;
    const abandon = () => this.#worker.postMessage({ abandon: id });
    signal?.addEventListener("abort", abandon);
    this.#worker.postMessage({
      id,
      method: request.method,
      path: pathname.slice(ROOT.pathname.length - 1),
      query: search.slice(1),
      headers: [...request.headers],
      body,
    });
    if (signal?.aborted) abandon();
    return new Promise((answered, failed) => {
      const start = (/** @type {ReadableStreamDefaultController} */ writer) =>
        this.#listeners.set(id, (told) => {
          if ("status" in told)
            answered(new Response(BODILESS.includes(told.status) ? null : stream, told));
          else if ("chunk" in told) writer.enqueue(told.chunk);
          else {
            this.#listeners.delete(id);
            if ("isOver" in told) writer.close();
            else for (const end of [failed, writer.error.bind(writer)]) end(new TypeError());
          }
        });
      const stream = new ReadableStream({ start });
    });
  }

  /** @param {Told} told */
  #hear(told) {
    if ("id" in told) return this.#listeners.get(told.id)?.(told);
    if ("loaded" in told) this.loaded = told.loaded;
    else if ("trouble" in told) this.trouble = told.trouble;
    else if ("isNewGame" in told) this.onNewGame();
    else if ("isReady" in told) {
      this.isReady = true;
      this.onReady();
    } else if (!this.hasFailed) {
      this.hasFailed = true;
      this.#worker.terminate();
      console.error(told.failure);
      for (const listener of this.#listeners.values()) listener(told);
    }
    repaint();
  }
}
