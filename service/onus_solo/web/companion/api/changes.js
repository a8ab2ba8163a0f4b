/** Hearing of a battle's changes: from its stream, and where there is none, by asking. */

import { host } from "./host.js";
import { pause, usualHeaders } from "./http.js";

const POLL_SECONDS = 3;
/** A proxy that holds the stream back shows in the first; a dead connection, in the second. */
const FIRST_WORD_MS = 3000;
const SILENCE_MS = 35_000;

/**
 * @param {string} path The session's.
 * @param {AbortSignal} left
 * @param {(revision: number) => unknown} heard `Infinity` where the revision has to be asked for.
 */
export async function follow(path, left, heard) {
  while (!left.aborted) {
    // A browser has only six connections to a server, so a hidden tab holds none.
    if (document.hidden) await visibilityChange(left);
    else {
      await listen(`${path}/changes`, left, heard).catch(() => {});
      if (left.aborted || document.hidden) continue;
      await heard(Infinity);
      await pause(POLL_SECONDS, 1);
    }
  }
}

/** @param {AbortSignal} signal */
const visibilityChange = (signal) =>
  new Promise((changed) =>
    document.addEventListener("visibilitychange", changed, { once: true, signal }),
  );

/**
 * Until the stream ends. It is read with `fetch`, since an `EventSource` can't send a key.
 * @param {string} path
 * @param {AbortSignal} left
 * @param {(revision: number) => unknown} heard
 */
async function listen(path, left, heard) {
  const hangUp = new AbortController();
  const { signal } = hangUp;
  const end = () => hangUp.abort();
  let silence = setTimeout(end, FIRST_WORD_MS);
  left.addEventListener("abort", end, { signal });
  document.addEventListener("visibilitychange", end, { signal });
  addEventListener("offline", end, { signal });
  try {
    const response = await host.fetch(path, { headers: usualHeaders(), signal });
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_MS);
      const lines = (rest + read.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines)
        if (line.startsWith("data:")) heard(JSON.parse(line.slice(5)).revision);
    }
  } finally {
    clearTimeout(silence);
    end();
  }
}
