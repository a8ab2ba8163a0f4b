/**
 * The games, in IndexedDB. Each call is one transaction, and settles only once that is on the disk.
 * A write names the revision that it follows, so two tabs can't both make it.
 *
 * `api/site/store.py` calls these. Its bytes and lists are Python's until `toJs` copies them.
 */

/** @typedef {{toJs: () => any}} FromPython */
/** @typedef {"games" | "steps" | "receipts"} Shelf */
/** @typedef {"" | "full" | "refused"} Trouble */

const NAME = "onus-solo";
const FORMAT = 1;
/** @type {Shelf[]} Keyed by id; by id and position; and by id and idempotency key. */
const SHELVES = ["games", "steps", "receipts"];

const otherTabs = new BroadcastChannel(NAME);
let changes = 0;
otherTabs.onmessage = () => {
  changes += 1;
};

/** @type {Promise<IDBDatabase> | undefined} */
let opened;
/** @type {Trouble} */
let trouble = "";

export const watchers = {
  /** @type {(trouble: Trouble) => void} */
  onTrouble: () => {},
  onNewGame: () => {},
};

/** It differs once any tab has changed a game. */
export const stamp = () => changes;

/**
 * @param {string} id
 * @param {number} revision
 * @param {FromPython} head
 * @param {FromPython} steps
 * @param {number} most
 */
export const create = (id, revision, head, steps, most) =>
  writing(async (shelves) => {
    if ((await result(shelves.games.count())) >= most) return false;
    shelves.games.add({ revision, head: head.toJs() }, id);
    for (const [position, step] of steps.toJs().entries()) shelves.steps.add(step, [id, position]);
    watchers.onNewGame();
    return true;
  });

/**
 * With its steps from `first` up to `end`, and the receipt for `key`.
 * @param {string} id
 * @param {number} first
 * @param {number} end
 * @param {string} key
 */
export const load = (id, first, end, key) =>
  inTransaction("readonly", async (shelves) => {
    const [game, steps, receipt] = await Promise.all([
      result(shelves.games.get(id)),
      first < end ? result(shelves.steps.getAll(keys(id, first, end))) : [],
      result(shelves.receipts.get([id, key])),
    ]);
    return game && { ...game, steps, receipt };
  });

/**
 * @param {string} id
 * @param {number} revision
 * @param {{head: FromPython, position: number, step: FromPython, length: number,
 *   receipt?: FromPython}} write
 */
export const commit = (id, revision, write) =>
  writing(async (shelves) => {
    if ((await result(shelves.games.get(id)))?.revision !== revision) return false;
    shelves.games.put({ revision: revision + 1, head: write.head.toJs() }, id);
    shelves.steps.put(write.step.toJs(), [id, write.position]);
    shelves.steps.delete(keys(id, write.length));
    const [key, receipt] = write.receipt?.toJs() ?? [];
    if (key) shelves.receipts.put(receipt, [id, key]);
    return true;
  });

/**
 * @param {string} id
 * @param {number} [revision] Left out, any will do.
 */
export const remove = (id, revision) =>
  writing(async (shelves) => {
    const game = await result(shelves.games.get(id));
    if (!game || (revision ?? game.revision) !== game.revision) return false;
    shelves.games.delete(id);
    for (const shelf of [shelves.steps, shelves.receipts]) shelf.delete(keys(id, 0));
    return true;
  });

/** @param {FromPython} ids */
export const revisions = (ids) =>
  inTransaction("readonly", async ({ games }) => {
    /** @type {[string, number][]} */
    const found = [];
    for (const id of ids.toJs()) {
      const game = await result(games.get(id));
      if (game) found.push([id, game.revision]);
    }
    return found;
  });

/** What is wrong, if anything. That it is full shows only in a write. */
export async function probe() {
  await inTransaction("readonly", ({ games }) => result(games.count())).catch(() => {});
  return trouble;
}

/**
 * Those of a game from one on. An array sorts after every number and string.
 * @param {string} id
 * @param {number} first
 * @param {number | never[]} [end]
 */
const keys = (id, first, end = []) => IDBKeyRange.bound([id, first], [id, end], false, true);

/** @param {(shelves: Record<Shelf, IDBObjectStore>) => Promise<boolean>} work */
async function writing(work) {
  const hasWritten = await inTransaction("readwrite", work);
  if (hasWritten) {
    changes += 1;
    otherTabs.postMessage("changed");
    note("");
  }
  return hasWritten;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(shelves: Record<Shelf, IDBObjectStore>) => Promise<T>} work
 */
async function inTransaction(mode, work) {
  try {
    opened ??= open();
    const transaction = (await opened).transaction(SHELVES, mode, { durability: "strict" });
    const stored = new Promise((done, failed) => {
      transaction.oncomplete = done;
      transaction.onabort = () => failed(transaction.error);
    });
    const shelves = Object.fromEntries(
      SHELVES.map((name) => [name, transaction.objectStore(name)]),
    );
    const worked = work(/** @type {Record<Shelf, IDBObjectStore>} */ (shelves)).catch((error) => {
      if (!transaction.error) transaction.abort(); // or the half that was done would be stored
      throw error;
    });
    const [value] = await Promise.all([worked, stored]);
    if (trouble === "refused") note("");
    return value;
  } catch (error) {
    // A browser may drop the connection, as Safari does to a page in the background.
    void opened?.then((database) => database.close()).catch(() => {});
    opened = undefined;
    note(/** @type {Error} */ (error)?.name === "QuotaExceededError" ? "full" : "refused");
    // Pyodide makes no exception of a `DOMException` with no stack, and would wait for ever.
    throw new Error(trouble, { cause: error });
  }
}

async function open() {
  const opening = indexedDB.open(NAME, FORMAT);
  opening.onupgradeneeded = () => {
    for (const name of SHELVES) opening.result.createObjectStore(name);
  };
  const database = await result(opening);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });

/** @param {Trouble} now */
function note(now) {
  if (now !== trouble) watchers.onTrouble(now);
  trouble = now;
}
