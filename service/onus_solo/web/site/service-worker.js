/**
 * Keeps one whole version of the site, and serves only that. A newer one is fetched beside it, and
 * takes over once every tab is closed, or when the last one asks. It never touches the games.
 */

/** @type {{version: string, files: Record<string, string>}} `make site` lists each, with its hash. */
const SITE = JSON.parse("{}");

/** @type {any} The project's types are a page's. */
const worker = self;
const { scope } = worker.registration;
const FAMILY = `onus-solo ${scope} `;
const CACHE = FAMILY + SITE.version;

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver(event.ports[0]));
worker.onfetch = (/** @type {any} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && Object.hasOwn(SITE.files, name))
    event.respondWith(kept(name).then((found) => found ?? fetch(event.request)));
};

/** @param {string} name */
const kept = (name) => caches.match(name, { cacheName: CACHE, ignoreVary: true });

/** All or nothing. The hashes keep out any file of another version, while a host is changing over. */
async function install() {
  const requests = Object.entries(SITE.files).map(
    ([name, integrity]) => new Request(name, { integrity, cache: "no-cache" }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  // Some hosts redirect `index.html`, and a browser opens no page from an answer that was.
  const page = /** @type {Response} */ (await kept("index.html"));
  await cache.put("index.html", new Response(await page.blob(), page));
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {MessagePort} reply */
async function takeOver(reply) {
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(scope)).length <= 1;
  reply.postMessage(isAlone);
  if (isAlone) await worker.skipWaiting();
}
