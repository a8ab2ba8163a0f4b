/** The page's policy lets a worker start only from an address that is vouched for. */

const policy = Reflect.get(self, "trustedTypes")?.createPolicy("own-scripts", {
  createScriptURL: (/** @type {string} */ address) => address,
});

/**
 * @param {"site/worker.js" | "service-worker.js"} name
 * @returns {string}
 */
export function ownScript(name) {
  const { href } = new URL(`../${name}`, import.meta.url);
  return policy ? policy.createScriptURL(href) : href;
}
