// Serves a built site under a sub-path, as a plain static host would, and opens it in Chromium.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

export const SITE = process.env.SITE ?? assert.fail("Set SITE to the folder of a built site, or run scripts/platforms.");
const SUB_PATH = "/games/a%20jam/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
// Software rendering can take seconds a frame.
const PATIENCE = Number(process.env.PATIENCE ?? 180_000);
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"];

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const all = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((at) => join(at, name)));
  return process.env.CHROMIUM ?? all.find(existsSync) ?? assert.fail("Chromium is missing. Install it, or set CHROMIUM.");
}

async function host() {
  const server = createServer((request, response) => {
    const asked = request.url.split("?")[0].replace(/\/$/, "/index.html");
    const name = readdirSync(SITE).find((name) => SUB_PATH + name === asked);
    response.writeHead(name ? 200 : 404, { "Content-Type": TYPES[extname(asked)] ?? "application/octet-stream" });
    response.end(name && readFileSync(join(SITE, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

export class Tab {
  errors = [];

  /** `test` closes it. */
  static async open(test, options = {}, flags = []) {
    const [server, tab] = [await host(), new Tab()];
    test.after(() => server.close());
    const browser = await chromium.launch({ executablePath: findChromium(), args: [...FLAGS, ...flags] });
    test.after(() => browser.close());
    tab.page = await browser.newPage({ viewport: { width: 800, height: 450 }, ...options });
    tab.page.setDefaultTimeout(PATIENCE);
    tab.page.on("pageerror", (error) => tab.errors.push(String(error)));
    tab.page.on("console", (line) => {
      if (line.type() === "error" || /\[ERROR\]|GL_INVALID|INVALID_/.test(line.text())) tab.errors.push(line.text());
    });
    tab.address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
    tab.input = await tab.page.context().newCDPSession(tab.page);
    return tab;
  }

  async start(query = "", how = "click") {
    await this.page.goto(this.address + query);
    await this.page[how]("#play");
  }

  /** Waits until the HUD or the menu says so. */
  async shows(pattern) {
    const matches = ({ source, flags }) => new RegExp(source, flags).test(document.querySelector("canvas")?.textContent);
    try {
      await this.page.waitForFunction(matches, { source: pattern.source, flags: pattern.flags });
    } catch {
      assert.fail(`${pattern} never showed:\n${await this.page.textContent("body")}\n${this.errors.join("\n")}`);
    }
  }

  /** Waits until the page itself says so. */
  says(pattern) {
    return this.page.locator("#status", { hasText: pattern }).waitFor();
  }

  words() {
    return this.page.textContent("canvas");
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  /** `fingers` are all that are down, each as `[x, y]`. */
  touch(type, ...fingers) {
    return this.input.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  }

  async tap(x, y) {
    await Promise.all([this.touch("touchStart", [x, y]), this.touch("touchEnd")]);
    await this.frames(2);
  }

  drop(name, bytes) {
    const drop = ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    return this.page.evaluate(drop, [name, [...bytes]]);
  }

  /** The game logs each fault that it shows, with `console.log`. */
  errorsBut(shown) {
    return this.errors.filter((line) => !(line.startsWith("[ERROR]") && shown.test(line)));
  }

  /** Keeps a picture, if PICTURES names a folder. */
  async picture(name) {
    if (process.env.PICTURES) await this.page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
  }
}
