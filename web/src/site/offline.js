// The service worker, which keeps the site's files for use offline. site.js defines FILES, and
// VERSION as their hash. A new version is fetched whole, and takes over once no tab uses the old.

// Several sites may share a host, and so its caches.
const prefix = `lastmove ${self.registration.scope} `;
const cacheName = prefix + VERSION;

async function keepFiles() {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function kept(request) {
  const path = request.url.replace(/[?#].*/, "");
  const found = await caches.match(path.endsWith("/") ? `${path}index.html` : path, { cacheName });
  if (!found) return fetch(request);
  // Some hosts redirect index.html to its folder, and a browser opens no redirected response.
  return found.redirected ? new Response(found.body, found) : found;
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(kept(event.request));
});
