/** Every request to the server: the language, the key, and trying again. */

import { repaint } from "../lib/paint.js";
import { remembered } from "../lib/storage.js";
import { language } from "../phrases/index.js";
import { host } from "./host.js";

const TIMEOUT_MS = 15_000;
const SLOW_MS = 1500;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const PASSING_STATUSES = [429, 502, 503, 504];

export const apiKey = remembered("key", "");

export const connection = {
  /** @type {"" | "slow" | "lost"} Whether a request is taking long, or waits to be sent again. */
  trouble: "",
  /** Set by the page: gets a key from the player, and says whether one was given. */
  askForKey: async () => false,
};

export class Refusal extends Error {
  /** @param {Partial<Problem> & {status: number}} problem Status 0 is no reply at all. */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
    this.status = problem.status;
    this.kind = problem.type?.split(/[/:#]/).at(-1) ?? "";
  }
}

/**
 * @typedef {object} Options
 * @property {unknown} [body] Sent as JSON, unless it is a file.
 * @property {Record<string, string>} [headers]
 * @property {number} [tries] How often to send it while the server is out of reach.
 * @property {AbortSignal} [signal] Ends the trying.
 * @property {boolean} [asFile] The answer is wanted as it comes, to be saved.
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>} The answer; nothing where it has no body.
 */
export async function call(
  method,
  path,
  { body, headers, tries = 3, asFile = false, signal } = {},
) {
  const request = {};
  const slow = setTimeout(() => troubles.has(request) || note(request, "slow"), SLOW_MS);
  try {
    for (let tried = 1; ; tried++) {
      const reply = await send(method, path, { body, headers, asFile });
      if (reply.status >= 200 && reply.status < 400) return reply.answer;
      if (
        tried < tries &&
        !signal?.aborted &&
        (reply.status === 0 || PASSING_STATUSES.includes(reply.status))
      ) {
        note(request, "lost");
        await pause(reply.retryAfter, tried);
        continue;
      }
      clearTimeout(slow);
      note(request, "");
      if (reply.status !== 401 || !(await connection.askForKey())) {
        throw new Refusal({ ...reply.answer, status: reply.status });
      }
    }
  } finally {
    clearTimeout(slow);
    note(request, "");
  }
}

/** @type {Map<object, typeof connection.trouble>} */
const troubles = new Map();

/**
 * @param {object} request
 * @param {typeof connection.trouble} trouble
 */
function note(request, trouble) {
  if (trouble) troubles.set(request, trouble);
  else troubles.delete(request);
  connection.trouble = [...troubles.values()].includes("lost")
    ? "lost"
    : troubles.size
      ? "slow"
      : "";
  repaint();
}

/** What every request carries. */
export function usualHeaders() {
  const key = apiKey.get();
  return {
    "Accept-Language": language,
    // Behind a proxy that rewrites `Host`, nothing else shows that this is the service's own page.
    "Onus-Own-Page": "1",
    ...(key && { Authorization: `Bearer ${key}` }),
  };
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<{status: number, answer?: any, retryAfter?: number}>}
 */
async function send(method, path, { body, headers, asFile }) {
  const isJson = body !== undefined && !(body instanceof Blob);
  try {
    const response = await host.fetch(path, {
      method,
      headers: {
        ...usualHeaders(),
        ...(isJson && { "Content-Type": "application/json" }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { status } = response;
    const retryAfter = Number(response.headers.get("Retry-After"));
    // Each of the service's answers has this. A Wi-Fi login page's, or a proxy's, has not.
    if (!response.headers.has("X-Request-Id"))
      return { status: status === 413 ? status : 0, retryAfter };
    if (asFile && response.ok) return { status, answer: await response.blob() };
    const text = await response.text();
    return { status, answer: text ? JSON.parse(text) : undefined, retryAfter };
  } catch {
    return { status: 0 };
  }
}

/**
 * @param {number | undefined} seconds What the server asked for.
 * @param {number} tried
 */
export function pause(seconds, tried) {
  const backoff = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (tried - 1));
  return new Promise((resume) => {
    const over = new AbortController();
    over.signal.onabort = resume;
    setTimeout(() => over.abort(), seconds ? seconds * 1000 : backoff);
    addEventListener("online", () => over.abort(), { signal: over.signal });
  });
}
