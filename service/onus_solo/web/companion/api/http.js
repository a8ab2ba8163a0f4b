/** Every request to the server: the language, the key, and trying again. */

import { remembered } from "../lib/storage.js";
import { repaint } from "../lib/view.js";
import { language } from "../phrases/index.js";

const TIMEOUT_MS = 15_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const PASSING_STATUSES = [429, 502, 503, 504];

export const apiKey = remembered("key", "");

export const connection = {
  /** Whether a request is waiting to be sent again. */
  lost: false,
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
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>} The answer; nothing where it has no body.
 */
export async function call(method, path, { body, headers, tries = 3 } = {}) {
  for (let tried = 1; ; tried++) {
    const reply = await send(method, path, body, headers);
    const passing = reply.status === 0 || PASSING_STATUSES.includes(reply.status);
    connection.lost = passing && tried < tries;
    repaint();
    if (reply.status >= 200 && reply.status < 400) return reply.answer;
    if (connection.lost) await pause(reply.retryAfter, tried);
    else if (reply.status !== 401 || !(await connection.askForKey())) {
      throw new Refusal({ ...reply.answer, status: reply.status });
    }
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 * @param {Record<string, string>} [headers]
 * @returns {Promise<{status: number, answer?: any, retryAfter?: number}>}
 */
async function send(method, path, body, headers) {
  const key = apiKey.get();
  const isJson = body !== undefined && !(body instanceof Blob);
  try {
    const response = await fetch(path, {
      method,
      headers: {
        "Accept-Language": language,
        ...(isJson && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await response.text();
    const readable = text && response.headers.get("Content-Type")?.includes("json");
    return {
      status: response.status,
      answer: readable ? JSON.parse(text) : undefined,
      retryAfter: Number(response.headers.get("Retry-After")),
    };
  } catch {
    return { status: 0 };
  }
}

/**
 * @param {number | undefined} seconds What the server asked for.
 * @param {number} tried
 */
function pause(seconds, tried) {
  const backoff = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (tried - 1));
  return new Promise((resume) => setTimeout(resume, seconds ? seconds * 1000 : backoff));
}
