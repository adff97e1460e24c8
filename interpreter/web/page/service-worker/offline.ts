// The service worker of a hosted page. It answers from its own copy, since a club's network is seldom better than
// none. A new page has a new stamp, and so the browser fetches both again.

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const family = `adjutant ${scope} `;
const edition = `${family}{{slot:stamp}}`;
const page = new URL("index.html", scope).href;
const manifest = new URL("manifest.json", scope).href;

async function keep() {
  const cache = await caches.open(edition);
  for (const address of [page, manifest]) {
    const response = await fetch(address, { cache: "reload" });
    if (!response.ok) throw new Error(`${address} cannot be had.`);
    // Some hosts send index.html on to the folder, and a browser will not open a page that says it was sent on.
    const headers = {
      "Content-Type": address === page ? "text/html; charset=utf-8" : "application/manifest+json",
      "Kept-At": String(Date.now()),
    };
    await cache.put(address, new Response(await response.blob(), { headers }));
  }
  await self.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== edition);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const asked = event.request.url.replace(/[?#].*/, "");
  const address = asked === scope ? page : asked;
  if (address !== page && address !== manifest) return;
  event.respondWith(caches.match(address, { cacheName: edition }).then((kept) => kept ?? fetch(event.request)));
});

export {};
