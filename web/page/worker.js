// The service worker keeps one whole release for offline play. The page comes from the network when
// there is one, and names its files by their content, so a new release never meets a stale wasm.
"use strict";

const site = {{json .}};
const home = registration.scope;
const cacheName = `${home} ${site.release}`;

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(install());
});

// A failure leaves the earlier release in place, and the next visit tries again.
async function install() {
  const page = await fetch(home, {cache: "no-cache"});
  if (!(await page.clone().text()).includes(site.release)) throw new Error("the page is of another release");
  for (const [name, address] of Object.entries(site.files)) {
    if (site.eager.includes(name) || await caches.match(address, {ignoreVary: true})) await keep(address);
  }
  await (await caches.open(cacheName)).put(home, page);
}

async function keep(address) {
  const cache = await caches.open(cacheName);
  if (await cache.match(address, {ignoreVary: true})) return;
  const response = await find(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  await cache.put(address, response);
}

const find = async (request) => await caches.match(request, {ignoreVary: true}) ?? fetch(request);

addEventListener("activate", (event) => {
  const stale = (name) => name.startsWith(`${home} `) && name !== cacheName;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(stale).map((name) => caches.delete(name)))));
});

// The page sends the names of further files to keep.
addEventListener("message", (event) => event.waitUntil(Promise.all(event.data.map((name) => keep(site.files[name])))));

addEventListener("fetch", (event) => {
  const {request} = event;
  if (request.mode === "navigate") {
    event.respondWith(navigate(request));
  } else if (request.url.startsWith(`${home}files/`)) {
    event.respondWith(find(request));
  }
});

// A file host sends no cache headers, and a browser would then reuse an old page without asking.
async function navigate(request) {
  const response = await fetch(request, {cache: "no-cache"}).catch(() => Response.error());
  if (response.type !== "error" && response.status < 500) return response;
  return await caches.match(home, {cacheName, ignoreVary: true}) ?? response;
}
