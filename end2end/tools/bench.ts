// Times the window on a store of notes, in headless Chromium: npm run bench -- STORE
// Each figure is taken in the page, from the input to the frame that shows its result.
import { rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";

import { chromium, type Page } from "@playwright/test";

import { launchOptions } from "../support/chromium.ts";
import { Memoria } from "../support/memoria.ts";

const store = process.argv[2];
if (!store) throw new Error("usage: npm run bench -- STORE");
const STARTS = 5;
const TYPED = ["cache timeout", "deploy rollback", "postgres lock"];

declare global {
  /** Resolves, after the next painted frame, once `selector` matches. */
  function painted(selector: string): Promise<number>;
  var lastInput: number;
}

// Plain text, because it runs in the page before any module does.
const PROBE = `
  for (const type of ["keydown", "change"]) addEventListener(type, (event) => (lastInput = event.timeStamp), true);
  painted = (selector) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error("never showed: " + selector)), 20000);
    const look = () => document.querySelector(selector) ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });`;

function summary(samples: number[]): string {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number) => Math.round(sorted[Math.floor((sorted.length - 1) * share)]!);
  return `median ${at(0.5)}, range ${at(0)} to ${at(1)} (${samples.length} samples)`;
}

/** From an input to the frame in which `selector` matches. */
async function latency(page: Page, selector: string, input: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle((wanted) => ({ done: painted(wanted) }), selector);
  await input();
  return watch.evaluate(async ({ done }) => (await done) - lastInput);
}

/** Frames a second over a three-second drag, with the pointer moved in every frame. */
function panRate(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const canvas = document.querySelector(".map-canvas canvas")!;
    const box = canvas.getBoundingClientRect();
    const [x, y, start] = [box.x + box.width / 2, box.y + box.height / 2, performance.now()];
    const pans = new Set<string>();
    canvas.dispatchEvent(new MouseEvent("mousedown", { clientX: x, clientY: y, bubbles: true, buttons: 1 }));
    let frames = 0;
    for (; performance.now() - start < 3000; frames++) {
      const turn = (performance.now() - start) / 400;
      const place = { clientX: x + 200 * Math.sin(turn), clientY: y + 100 * (1 - Math.cos(turn)) };
      canvas.dispatchEvent(new MouseEvent("mousemove", { ...place, bubbles: true, buttons: 1 }));
      await new Promise(requestAnimationFrame);
      pans.add(document.querySelector<HTMLElement>(".map-labels")!.style.transform);
    }
    canvas.dispatchEvent(new MouseEvent("mouseup", { clientX: x, clientY: y, bubbles: true }));
    if (pans.size < frames / 2) throw new Error("the map did not follow the drag");
    return Math.round(frames / 3);
  });
}

async function search(page: Page): Promise<number[]> {
  const samples = [];
  for (const text of TYPED) {
    await page.keyboard.press("/");
    await page.locator("#results [role=option]").first().waitFor();
    await page.waitForTimeout(200);
    for (let typed = 1; typed <= text.length; typed++) {
      samples.push(await latency(page, `#results[data-for="${text.slice(0, typed)}"]`, () => page.keyboard.press(text[typed - 1]!)));
      await page.waitForTimeout(80);
    }
    await page.keyboard.press("Escape");
  }
  return samples;
}

async function filter(page: Page): Promise<number[]> {
  const samples = [];
  for (const index of [1, 0, 2, 0, 3, 0, 4, 0]) {
    const drawn = Number(await page.locator(".map").getAttribute("data-drawn"));
    const choose = () => page.getByRole("combobox", { name: "Project" }).selectOption({ index });
    samples.push(await latency(page, `.map:not([data-drawn="${drawn}"])`, choose));
    await page.waitForTimeout(500);
  }
  return samples;
}

/** From a file written by hand to the frame that counts it. The files are removed again. */
async function arrival(page: Page): Promise<number[]> {
  const samples = [];
  const folder = join(memoria.home, "benchmark-arrivals");
  for (let n = 0; n < STARTS; n++) {
    const drawn = await page.locator(".map").getAttribute("data-drawn");
    const written = Date.now();
    memoria.note(`${basename(folder)}/${n}.md`, { titulo: `Arrival ${n}` }, "Text.");
    const shown = await page.evaluate(async (old) => (await painted(`.map:not([data-drawn="${old}"])`)) + performance.timeOrigin, drawn);
    samples.push(shown - written);
    await page.waitForTimeout(1000);
  }
  rmSync(folder, { recursive: true });
  return samples;
}

const memoria = new Memoria({ MEMORIA_HOME: resolve(store), MEMORIA_LANG: "en" });
const browser = await chromium.launch(launchOptions);
try {
  // The first start builds the index, and is not timed. Each later one is a new server and an empty browser cache.
  const [launches, loads] = [[], []] as [number[], number[]];
  let page!: Page;
  for (let start = 0; start <= STARTS; start++) {
    await page?.context().close();
    await memoria.stop();
    page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(PROBE);
    const launched = Date.now();
    await page.goto(await memoria.start("--browser"), { waitUntil: "commit" });
    const [loaded, origin] = await page.evaluate(async () => [await painted(".map .label"), performance.timeOrigin] as const);
    await page.locator(".banner").waitFor({ state: "hidden", timeout: 600_000 });
    if (start > 0) {
      launches.push(origin + loaded - launched);
      loads.push(loaded);
    }
  }
  await page.waitForTimeout(3000);
  console.log(await page.locator(".selection p").innerText());
  console.log(`launch to map, ms: ${summary(launches)}`);
  console.log(`page load to map, ms: ${summary(loads)}`);
  console.log(`server's peak memory with the map open, MB: ${memoria.peakMemory()?.toFixed(1)}`);
  console.log(`keystroke to results, ms: ${summary(await search(page))}`);
  console.log(`filter to map, ms: ${summary(await filter(page))}`);
  console.log(`panning the whole map, frames a second: ${await panRate(page)}`);
  await page.keyboard.press("/");
  await page.keyboard.press("Enter");
  await page.locator(".label.chosen").waitFor();
  await page.waitForTimeout(1500);
  await page.keyboard.press("Escape");
  await page.waitForTimeout(1500);
  console.log(`panning among notes, frames a second: ${await panRate(page)}`);
  await page.keyboard.press("0");
  await page.waitForTimeout(1500);
  console.log(`new file to map, ms: ${summary(await arrival(page))}`);
  console.log(`server's peak memory after all that, MB: ${memoria.peakMemory()?.toFixed(1)}`);
  const wasm = await page.evaluate(() => performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".wasm"))?.toJSON());
  console.log(`WASM as sent, KB: ${Math.round((wasm as PerformanceResourceTiming).encodedBodySize / 1000)}`);
} finally {
  await browser.close();
  await memoria.dispose();
}
