/** The dialogue behind `input-needed`: add the player's reply to the request, and send it again. */

import { repaint } from "../lib/paint.js";
import { Refusal } from "./http.js";

/** @typedef {{pointer: string, items: unknown[]}} Reply */

/**
 * @typedef {object} Question
 * @property {InputNeededProblem} problem
 * @property {number} number Counts from 0 within one decision.
 * @property {any[]} picked What has been tapped so far, where it takes several taps.
 * @property {boolean} settled
 * @property {(reply: unknown[] | "back" | "cancel") => void} settle
 */

/** @type {Question | undefined} */
export let question;

export class Cancelled extends Error {}

/**
 * @template T
 * @param {(request: any, seed?: string | number) => Promise<T>} send
 * @param {object} request
 * @param {Reply[]} [replies] Given earlier, perhaps before a reload.
 * @param {(replies: Reply[]) => void} [keep] Told of each change to the replies.
 * @returns {Promise<T>}
 */
export async function converse(send, request, replies = [], keep = () => {}) {
  /** @type {InputNeededProblem | undefined} */
  let problem;
  try {
    for (;;) {
      try {
        return await send(withReplies(request, replies), problem?.seed);
      } catch (error) {
        if (!(error instanceof Refusal && error.kind === "input-needed")) throw error;
        problem = /** @type {InputNeededProblem} */ (error.problem);
      }
      const items = await ask(problem, replies.length);
      if (items === "cancel") throw new Cancelled();
      const { pointer } = problem.need;
      replies = items === "back" ? replies.slice(0, -1) : [...replies, { pointer, items }];
      keep(replies);
    }
  } finally {
    if (problem) question = undefined;
  }
}

/**
 * @param {InputNeededProblem} problem
 * @param {number} number
 * @returns {Promise<unknown[] | "back" | "cancel">}
 */
function ask(problem, number) {
  return new Promise((resolve) => {
    question = {
      problem,
      number,
      picked: [],
      settled: false,
      settle(reply) {
        this.settled = true;
        resolve(reply);
      },
    };
    repaint();
  });
}

/**
 * @param {object} request
 * @param {Reply[]} replies
 */
function withReplies(request, replies) {
  const whole = structuredClone(request);
  for (const { pointer, items } of replies) {
    const steps = pointer.split("/").slice(1);
    /** @type {any} */
    let place = whole;
    for (const [index, name] of steps.entries()) {
      place[name] ??= index < steps.length - 1 ? {} : [];
      place = place[name];
    }
    place.push(...items);
  }
  return whole;
}
