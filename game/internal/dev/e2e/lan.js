// LAN adds this to every page. It answers a test's queries, and changes nothing that the game does.
"use strict";

(() => {
  const page = {faults: [], peak: 0};
  addEventListener("error", (event) => page.faults.push(event.message));
  addEventListener("unhandledrejection", (event) => page.faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => page.faults.push(`blocked ${event.blockedURI}`));
  addEventListener("mousemove", (event) => {
    page.origin = {X: event.screenX - event.clientX, Y: event.screenY - event.clientY};
  }, true);
  // On plain HTTP there is no audio worklet, and the samples go through an AudioBuffer.
  const copy = AudioBuffer.prototype.copyToChannel;
  AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
    page.peak = samples.reduce((peak, x) => Math.max(peak, Math.abs(x)), page.peak);
    copy.call(this, samples, ...rest);
  };

  function answer(query) {
    if (query === "page") {
      return JSON.stringify({...page, address: location.href, secure: isSecureContext, fullscreen: !!document.fullscreenElement});
    }
    return query === "status" ? JSON.stringify(window.ironstep?.status() ?? null) : window.ironstepProbe?.(query) ?? "null";
  }

  (async () => {
    for (let reply = ""; ;) {
      const response = await fetch("/e2e/next", {method: "POST", body: reply}).catch(() => null);
      const [id, query] = (await response?.text().catch(() => "") ?? "").split("\n");
      reply = query ? `${id}\n${answer(query)}` : "";
    }
  })();
})();
