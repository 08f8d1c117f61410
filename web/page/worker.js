// The service worker keeps one release for offline play. The page always comes from the network when
// there is one, and names its files by their content, so a new release never meets a stale wasm.
"use strict";

const site = {{json .}};
const home = registration.scope;
const cacheName = `${home} ${site.release}`;

addEventListener("install", (event) => {
  skipWaiting();
  const files = site.eager.map((name) => site.files[name]);
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll([home, ...files])));
});

addEventListener("activate", (event) => {
  const stale = (name) => name.startsWith(`${home} `) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(stale).map((name) => caches.delete(name)))));
});

addEventListener("fetch", (event) => {
  const {request} = event;
  if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(() => caches.match(home, {cacheName, ignoreVary: true})));
  } else if (request.url.startsWith(`${home}files/`)) {
    event.respondWith(keptFile(event));
  }
});

async function keptFile(event) {
  const cache = await caches.open(cacheName);
  const kept = await cache.match(event.request, {ignoreVary: true});
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok) event.waitUntil(cache.put(event.request, response.clone()));
  return response;
}
