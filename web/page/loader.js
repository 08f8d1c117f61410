// The loader downloads and starts the game, and says what is wrong when it cannot. It offers the game
// ironstepServer and ironstepFile; the game sets ironstepProbe once it has drawn a frame.
"use strict";

(() => {
  const element = (id) => document.getElementById(id);
  const site = JSON.parse(element("site").textContent);
  const base = document.baseURI;

  const language = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  const words = language.toLowerCase().startsWith("zh") ? {
    downloading: "正在下载",
    starting: "正在启动…",
    noWebGL: "Ironstep 需要 WebGL2，但此浏览器不支持或已将其关闭。请在浏览器设置中开启硬件加速，或改用新版 Chrome、Edge、Firefox 或 Safari。",
    noWasm: "Ironstep 需要 WebAssembly，但此浏览器不支持或已将其关闭。",
    failed: "游戏加载失败。请检查网络连接。",
    stopped: "游戏已停止。重新加载即可回到对局。",
    retry: "重新加载",
  } : {
    downloading: "Downloading",
    starting: "Starting…",
    noWebGL: "Ironstep needs WebGL2, which this browser lacks or has turned off. Turn on hardware acceleration in its settings, or use a current Chrome, Edge, Firefox or Safari.",
    noWasm: "Ironstep needs WebAssembly, which this browser lacks or has turned off.",
    failed: "The game did not load. Check your connection.",
    stopped: "The game has stopped. Reload to return to your match.",
    retry: "Reload",
  };

  let probe = null;
  let screen = "loading";
  const ask = (query) => (probe ? JSON.parse(probe(query)) : null);

  Object.defineProperties(window, {
    ironstep: {
      value: Object.freeze({
        status: () => ask("status") ??
          {screen, room: null, role: null, tick: null, hash: null, desyncs: null, fps: null, frame_ms: null},
        hashAt: (tick) => ask(`hash ${tick}`),
      }),
    },
    ironstepServer: {value: site.static ? "" : location.origin},
    ironstepFile: {
      value(name) {
        if (!site.eager.includes(name)) keepOffline([name]);
        return new URL(site.files[name], base).href;
      },
    },
    ironstepProbe: {
      get: () => probe,
      set(answer) {
        probe = answer;
        started();
      },
    },
  });

  function started() {
    element("loading").hidden = true;
    // The engine adds a viewport of its own, which would undo viewport-fit.
    document.head.append(document.querySelector("meta[name=viewport]"));
    document.querySelector("canvas")?.focus();
    navigator.serviceWorker?.register(new URL("worker.js", base)).catch(console.warn);
  }

  // The worker keeps what is needed to start. Other files are kept once they are used, or installed.
  function keepOffline(names) {
    navigator.serviceWorker?.ready.then(({active}) => active.postMessage(names));
  }
  addEventListener("appinstalled", () => keepOffline(Object.keys(site.files)));

  function stop(message) {
    probe = null;
    screen = "error";
    element("message").textContent = message;
    element("retry").textContent = words.retry;
    element("retry").onclick = () => location.reload();
    element("progress").hidden = true;
    element("retry").hidden = element("loading").hidden = false;
  }

  function hasWebGL2() {
    const gl = document.createElement("canvas").getContext("webgl2");
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
    return gl !== null;
  }

  // Progress counts unpacked bytes, which the bundle states: Content-Length counts packed ones.
  async function showProgress(response) {
    const reader = response.body.getReader();
    for (let bytes = 0, part; !(part = await reader.read()).done;) {
      bytes += part.value.length;
      element("progress").value = bytes / site.wasmBytes;
      element("message").textContent = `${words.downloading} ${Math.floor(100 * bytes / site.wasmBytes)}%`;
    }
    element("message").textContent = words.starting;
  }

  // A file that the worker keeps needs no progress bar, which would copy all of it once more.
  const isKept = async (address) => navigator.serviceWorker?.controller && await caches.match(address, {ignoreVary: true});

  async function compile() {
    const address = ironstepFile("ironstep.wasm");
    let [response, kept] = await Promise.all([fetch(address), isKept(address)]);
    if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
    if (site.static) {
      // A plain file host will not compress, so the static build's wasm is a gzip file.
      const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
      response = new Response(unpacked, {headers: {"Content-Type": "application/wasm"}});
    }
    if (kept) element("message").textContent = words.starting;
    const [, module] = await Promise.all([kept || showProgress(response.clone()), WebAssembly.compileStreaming(response)]);
    return module;
  }

  async function play() {
    const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    const [module] = await Promise.all([compile(), parsed]);
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  }

  if (!window.WebAssembly) {
    stop(words.noWasm);
  } else if (!hasWebGL2()) {
    stop(words.noWebGL);
  } else {
    element("message").textContent = words.downloading;
    play().then(() => stop(words.stopped), (error) => {
      console.error(error);
      stop(`${words.failed} (${error.message})`);
    });
  }
})();
