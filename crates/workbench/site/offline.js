// The service worker, which keeps one release of the site for use with no network.
//
// A new release waits until the last tab of the old one is closed, so that no page mixes the two.

/* global VERSION, FILES -- The site's build puts these above. */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = scope.registration.scope;
/** One host may have several copies of the site. */
const PREFIX = `truthlink ${home} `;
const CACHE = PREFIX + VERSION;

/**
 * The folder and its `index.html` are one page.
 * @param {string} url
 * @returns {string}
 */
function keyOf(url) {
  const { origin, pathname } = new URL(url, home);
  return origin + pathname.replace(/\/index\.html$/, "/");
}

/**
 * Some hosts serve `index.html` only by that name. Others redirect it to its folder, and a redirected answer cannot
 * serve as a page, so each answer is stored as a new one.
 * @param {string} name
 * @returns {Promise<void>}
 */
async function keep(name) {
  const response = await fetch(new URL(name, home), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} was not fetched`);
  await (await caches.open(CACHE)).put(keyOf(name), new Response(await response.blob(), response));
}

scope.addEventListener("install", (event) => event.waitUntil(Promise.all(FILES.map(keep))));

scope.addEventListener("activate", (event) => {
  const dropOld = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all([scope.clients.claim(), ...old.map((name) => caches.delete(name))]);
  };
  event.waitUntil(dropOld());
});

scope.addEventListener("fetch", (event) => {
  const key = keyOf(event.request.url);
  if (!FILES.some((name) => keyOf(name) === key)) return;
  event.respondWith(caches.match(key, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
