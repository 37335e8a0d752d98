// Loads the game, starts it at a click, and stands between it and the browser.

import { CursorLock } from "./cursor.js";
import { Drops } from "./drops.js";
import { fetchPack, lack, whole } from "./loading.js";

/** Reload, full screen and the developer's tools. The game would swallow them. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
const TIP_MILLISECONDS = 8000;

/** @type {(id: string) => HTMLElement} */
const element = (id) => document.getElementById(id);
/** @type {{title: string, allowsDropping: boolean, bytes: number, stamp: number}} */
const settings = JSON.parse(element("settings").textContent);
/** @type {"loading" | "ready" | "starting" | "playing" | "over"} */
let stage = "loading";
/** @type {Uint8Array} */
let files = new Uint8Array();
let tipTimer = 0;

const cursor = new CursorLock(showTip);
const drops = new Drops(showPassingTip, () => {
  document.querySelector("canvas")?.focus();
  if (stage === "ready") element("play").click();
});

/** What the game calls. Its side is `game/src/page/binding.rs`. */
const page = {
  isTouched: matchMedia("(pointer: coarse)").matches,
  takeFiles() {
    const taken = files;
    files = new Uint8Array();
    return taken;
  },
  flags: () => [...new URLSearchParams(location.search)].map(([name, value]) => `--${name}=${value}`),
  /** @param {boolean} isLocked */
  lockCursor: (isLocked) => cursor.set(isLocked),
  takeEscape: () => cursor.takeEscape(),
  /** @param {boolean} isOn */
  setFullScreen(isOn) {
    if (isOn === Boolean(document.fullscreenElement)) return;
    const refused = () => showPassingTip("This browser will not change to full screen now.");
    (isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(refused) ?? refused();
  },
  droppedNames: () => drops.names(),
  /** @param {string} name */
  takeDropped: (name) => drops.take(name),
  /**
   * @param {string} words
   * @param {boolean} isInMenu
   */
  show(words, isInMenu) {
    if (stage === "over") return;
    const canvas = document.querySelector("canvas");
    if (stage === "starting") uncover(canvas);
    // A screen reader reads what is inside a canvas.
    if (canvas.textContent !== words) canvas.textContent = words;
    element("pick").hidden = !(isInMenu && settings.allowsDropping);
  },
  /** @param {string} words */
  end(words) {
    if (stage === "over") return;
    stage = "over";
    cursor.set(false);
    ["progress", "play", "pick"].forEach((id) => (element(id).hidden = true));
    ["cover", "again"].forEach((id) => (element(id).hidden = false));
    element("status").textContent = words;
  },
};

/** @param {string} tip */
function showTip(tip) {
  clearTimeout(tipTimer);
  element("tip").textContent = tip;
  element("tip").hidden = !tip;
}

/** @param {string} tip */
function showPassingTip(tip) {
  showTip(tip);
  tipTimer = setTimeout(() => showTip(""), TIP_MILLISECONDS);
}

/** @param {HTMLCanvasElement} canvas */
function uncover(canvas) {
  stage = "playing";
  element("cover").hidden = true;
  canvas.focus();
  canvas.addEventListener("webglcontextlost", () => page.end("The browser has taken the graphics card from the game."));
}

function listen() {
  const isBrowsers = (/** @type {KeyboardEvent} */ key) => key.ctrlKey || key.metaKey || BROWSER_KEYS.includes(key.code);
  addEventListener("keydown", (key) => isBrowsers(key) && key.stopPropagation(), true);
  // Without these the browser would leave the game, to show the file.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (settings.allowsDropping) drops.read([...event.dataTransfer.files]);
  });
  element("pick").addEventListener("click", () => element("picker").click());
  element("picker").addEventListener("cancel", () => document.querySelector("canvas")?.focus());
  element("picker").addEventListener("change", ({ target }) => {
    drops.read([...target.files]);
    target.value = "";
  });
  element("again").addEventListener("click", () => location.reload());
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && crash());
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && crash());
}

function crash() {
  page.end("The game has crashed. The browser's console says where.");
}

/** @returns {Promise<() => Promise<void>>} What starts the game. */
async function load() {
  const progress = element("progress");
  progress.max = settings.bytes;
  const fetched = (/** @type {string} */ name) => fetchPack(`${name}?${settings.stamp}`, (bytes) => (progress.value += bytes));
  const [glue, code, data] = await Promise.all([
    import(`./module.js?${settings.stamp}`),
    fetched("code.pack")
      .then((stream) => whole(stream.pipeThrough(new DecompressionStream("gzip"))))
      .then(WebAssembly.compile),
    fetched("data.pack").then(whole),
  ]);
  files = new Uint8Array(data);
  return async () => {
    // A program runs as it is set up, and a library exports `main`.
    await glue.default({ module_or_path: code });
    glue.main?.();
  };
}

/** A browser plays no sound before a click. */
function offer() {
  stage = "ready";
  element("progress").hidden = true;
  element("status").textContent = settings.allowsDropping && !page.isTouched ? "Or drop a .glb on this page, to play in it." : "";
  element("play").hidden = false;
  element("pick").hidden = !settings.allowsDropping;
  element("play").focus();
  return new Promise((resolve) => element("play").addEventListener("click", resolve, { once: true }));
}

/** @param {() => Promise<void>} start */
async function play(start) {
  stage = "starting";
  element("play").hidden = true;
  element("pick").hidden = true;
  element("status").textContent = "Starting…";
  // Lets that be drawn, as starting holds the page for a while.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await start();
}

globalThis.pawnkitPage = page;
document.title = settings.title;
element("title").textContent = settings.title;
element("status").textContent = "Loading…";
listen();
try {
  const lacking = lack();
  if (lacking) {
    page.end(lacking);
  } else {
    const start = await load();
    await offer();
    await play(start);
  }
} catch (error) {
  page.end(`The game cannot be loaded: ${error.message}. Try again.`);
}
