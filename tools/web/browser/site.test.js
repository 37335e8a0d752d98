// Plays the playground's site in Chromium.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { SITE, Tab } from "./harness.js";

const RAMP = readFileSync(new URL("../../../game/tests/fixtures/levels/ramp_draco.glb", import.meta.url));
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
const isLocked = () => Boolean(document.pointerLockElement);

test("the site is under 10 MB", () => {
  assert.ok(readdirSync(SITE).reduce((sum, name) => sum + statSync(join(SITE, name)).size, 0) < 10e6);
});

test("it is played with the keyboard and the mouse, and its settings and saved game outlast the tab", async (test) => {
  const tab = await Tab.open(test);
  await tab.start();
  await tab.shows(/\[1 /);
  await tab.picture("start");

  await tab.press("5");
  await tab.shows(/\[5 +Third person\][^]*C Crouch/);
  // A browser refuses the lock if a slow frame has come between it and the key. Then the page must ask for a click.
  await tab.page.waitForFunction(() => document.pointerLockElement || /Click to look/.test(document.body.innerText));
  if (!(await tab.page.evaluate(isLocked))) await tab.page.mouse.click(400, 200);
  await tab.page.waitForFunction(isLocked);
  await tab.page.keyboard.down("w");
  await tab.shows(/Speed [3-9]\.\d/);
  await tab.page.keyboard.up("w");
  await tab.press("F8");
  await tab.shows(/Game saved/);

  await tab.page.setViewportSize({ width: 700, height: 600 });
  await tab.page.waitForFunction(() => document.querySelector("canvas").height === 600);
  // As the browser does at Escape, which it keeps to itself.
  await tab.page.evaluate(() => document.exitPointerLock());
  await tab.shows(/Paused/);
  await tab.press("ArrowDown", "ArrowDown", "Enter");
  await tab.shows(/Invert look\] < on/);
  await tab.picture("menu");

  await tab.start();
  await tab.shows(/\[1 /);
  await tab.press("F9");
  await tab.shows(/\[5 +Third person\]/);
  await tab.press("Escape");
  await tab.shows(/Invert look < on/);
  await tab.press("ArrowUp", "ArrowUp", "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  await tab.shows(/a browser cannot host or join/);
  await tab.press("Escape", "ArrowUp", "Enter");
  await tab.says("You have left the game");
  assert.deepEqual(tab.errorsBut(/cannot host or join/), []);
});

test("a dropped level is played, and a broken one is refused with its cause", async (test) => {
  const tab = await Tab.open(test);
  await tab.start("?level=data/levels/keep.rgs");
  await tab.shows(/Walk/);

  await tab.drop("my level.GLB", RAMP.subarray(0, 200));
  await tab.shows(/cannot be opened.*my level.GLB: it is cut short/);
  await tab.drop("notes.txt", Buffer.from("words"));
  await tab.shows(/notes.txt.*this is not a level/);
  await tab.drop("my level.GLB", RAMP);
  await tab.shows(/Travel\]/);
  await tab.frames(3);
  await tab.picture("dropped");

  await tab.press("Escape");
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.page.click("#pick");
  await (await chooser).setFiles(new URL("../../../data/pawns/car.rgs", import.meta.url).pathname);
  await tab.shows(/Handbrake/);
  assert.deepEqual(tab.errorsBut(/cut short|not a level/), []);
});

test("it is played by touch at a phone's size", async (test) => {
  const tab = await Tab.open(test, PHONE);
  await tab.start("?level=data/levels/keep.rgs", "tap");
  await tab.shows(/Jump[^]*Menu/);

  await tab.touch("touchStart", [110, 290], [500, 150]);
  await tab.touch("touchMove", [110, 340], [520, 150]);
  await tab.shows(/Speed [3-9]\.\d/);
  await tab.touch("touchStart", [110, 340], [520, 150], [803, 349]);
  await tab.shows(/\[(Jump|Fire)\]/);
  await tab.picture("phone");
  await tab.touch("touchEnd");
  await tab.shows(/Speed 0\.0/);

  await tab.tap(812, 32);
  await tab.shows(/Paused/);
  await tab.picture("phone-menu");
  await tab.page.setViewportSize({ width: 390, height: 844 });
  await tab.frames(3);
  await tab.tap(20, 20);
  await tab.shows(/Jump[^]*Menu|Menu[^]*Jump/);
  await tab.picture("phone-upright");
  assert.equal(await tab.page.evaluate(isLocked), false);
  assert.deepEqual(tab.errors, []);
});

test("a gamepad drives the player, and sound is played", async (test) => {
  const tab = await Tab.open(test);
  await tab.page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    globalThis.pad = pad;
    navigator.getGamepads = () => [{ ...structuredClone(pad), timestamp: performance.now() }];
    globalThis.loudest = 0;
    const copy = AudioBuffer.prototype.copyToChannel;
    AudioBuffer.prototype.copyToChannel = function (samples, channel) {
      globalThis.loudest = Math.max(loudest, ...samples);
      copy.call(this, samples, channel);
    };
  });
  await tab.start("?level=data/levels/keep.rgs");
  await tab.shows(/Walk/);

  await tab.page.evaluate(() => (pad.axes[1] = 1));
  await tab.shows(/Left stick Walk/);
  await tab.shows(/Speed [3-9]\.\d/);
  await tab.page.waitForFunction(() => loudest > 0.005);
  assert.deepEqual(tab.errors, []);
});

test("a playtest of two levels passes", async (test) => {
  const tab = await Tab.open(test, { viewport: { width: 320, height: 180 } });
  await tab.start("?playtest=playtests/keep.toml");
  await tab.says(/The playtest has|cannot|crashed/);
  assert.equal(await tab.page.textContent("#status"), "The playtest has passed.");
  assert.deepEqual(tab.errors, []);
});

test("it says what a browser cannot do", async (test) => {
  const tab = await Tab.open(test);
  const cases = { "?join=localhost:5757": "cannot host or join", "?players=9": "Ask for 1 to 4", "?level=a.rgs": "a.rgs" };
  for (const [query, words] of Object.entries(cases)) {
    await tab.start(query);
    await tab.says(words);
  }
  const blind = await Tab.open(test, {}, ["--disable-3d-apis"]);
  await blind.page.goto(blind.address);
  await blind.says("needs WebGL 2");
  assert.deepEqual([...tab.errors, ...blind.errors], []);
});
