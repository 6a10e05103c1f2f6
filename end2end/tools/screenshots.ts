// Takes a picture of every view: npm run screenshots -- FOLDER [LARGE_STORE] [NAME_PATTERN]
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

import { chromium } from "@playwright/test";

import { type Language, translator } from "../support/catalogue.ts";
import { launchOptions } from "../support/chromium.ts";
import { Memoria } from "../support/memoria.ts";
import { Window } from "../support/window.ts";

const [folder = "screenshots", largeStore = "", pattern = ""] = process.argv.slice(2);
const SETTLE_MS = 900;
const NOTE = "Retries duplicate payments without an idempotency key";
const READ_ONLY = "Prefers small pull requests";

type Scene = (window: Window) => Promise<unknown>;

const keys = (...pressed: string[]): Scene => async ({ page }) => {
  for (const key of pressed) await page.keyboard.press(key);
};
const onNote = (title: string, then: Scene = keys()): Scene => async (window) => {
  await window.openBySearch(title);
  await then(window);
};
const annotateAsRule: Scene = async (window) => {
  await window.button("annotate").click();
  await window.dialog.getByRole("radio", { name: window.t("kind-fazer"), exact: true }).check();
  await window.field("commands").fill("gh pr create");
  await window.field("patterns").fill("merge_request.create");
  await window.field("synonyms").fill("review, split, large diff");
  await window.field("trial").fill("gh pr create --fill");
};

const scenes = {
  map: keys(),
  note: onNote(NOTE),
  whole: onNote(NOTE, async (window) => {
    await window.page.waitForTimeout(SETTLE_MS);
    await window.page.keyboard.press("0");
  }),
  "note-he": onNote("מספרי טלפון מתהפכים בטקסט עברי"),
  "note-hi": onNote("कमज़ोर नेटवर्क पर बुकिंग दो बार जाती है"),
  stale: onNote("The cart endpoint ran one query per line"),
  focus: onNote(NOTE, keys("f")),
  hub: (window) => window.clickOnMap("checkout-api"),
  filtered: (window) => window.picker("project").selectOption({ index: 1 }),
  zoomed: async (window) => {
    await window.page.locator(".label.counted").first().click({ force: true });
  },
  search: keys("/", "c", "a", "c", "h"),
  editor: onNote(NOTE, keys("e")),
  rule: onNote("Never force-push a shared branch", async (window) => {
    await window.button("edit").click();
    await window.field("trial").fill("git push origin main --force");
  }),
  phrases: onNote("Never force-push a shared branch", async (window) => {
    await window.button("edit").click();
    await window.field("paths").fill("scripts/**");
    await window.field("patterns").fill("push --force");
    await window.field("trial").fill("git push --force origin");
    await window.field("trial-file").fill("scripts/release.sh");
  }),
  annotate: onNote(READ_ONLY, keys("e")),
  "annotate-rule": onNote(READ_ONLY, annotateAsRule),
  annotated: onNote(READ_ONLY, async (window) => {
    await annotateAsRule(window);
    await window.button("save").click();
  }),
  history: onNote(NOTE, (window) => window.button("history", window.panel).click()),
  list: keys("2"),
  today: keys("3"),
  review: keys("4"),
  activity: keys("5"),
  keys: keys("?"),
  menu: (window) => window.button("menu").click(),
} satisfies Record<string, Scene>;

interface Set {
  store: "demo" | "empty" | "large";
  language: Language;
  theme: "light" | "dark";
  width: number;
  scenes: (keyof typeof scenes)[];
}

const views = ["map", "list", "today", "review", "activity"] as const;
const triggers = ["phrases", "annotate", "annotate-rule", "annotated"] as const;
const sets: Set[] = [
  { store: "demo", language: "en", theme: "dark", width: 1440, scenes: [...views, "note", "whole", "focus", "filtered", "search", "editor", ...triggers] },
  { store: "demo", language: "en", theme: "light", width: 1440, scenes: [...views, "note", "stale", "hub", "rule", "history", "keys", ...triggers] },
  { store: "demo", language: "he", theme: "light", width: 1440, scenes: [...views, "note-he", "search", "editor", ...triggers] },
  { store: "demo", language: "hi", theme: "dark", width: 1440, scenes: [...views, "note-hi"] },
  { store: "demo", language: "pt", theme: "light", width: 400, scenes: [...views, "note", "search", "editor", "menu", ...triggers] },
  { store: "empty", language: "en", theme: "light", width: 1440, scenes: ["map", "today", "review", "activity"] },
  { store: "large", language: "en", theme: "dark", width: 1440, scenes: ["map", "filtered", "zoomed", "list", "review"] },
  { store: "large", language: "en", theme: "light", width: 2560, scenes: ["map"] },
];

mkdirSync(folder, { recursive: true });
const browser = await chromium.launch(launchOptions);
for (const { store, language, theme, width, scenes: all } of sets) {
  const name = (scene: string) => `${store}-${language}-${theme}-${width}-${scene}`;
  const wanted = all.filter((scene) => new RegExp(pattern).test(name(scene)));
  if (wanted.length === 0 || (store === "large" && !largeStore)) continue;
  const memoria = new Memoria({ MEMORIA_LANG: language, ...(store === "large" && { MEMORIA_HOME: resolve(largeStore) }) });
  try {
    const address = await memoria.start(store === "demo" ? "demo" : "--browser");
    const page = await browser.newPage({ viewport: { width, height: Math.max(900, (width * 9) / 16) }, colorScheme: theme });
    page.on("console", (message) => console.error(message.text()));
    for (const scene of wanted) {
      await page.goto(address);
      await page.locator(".label, .welcome").first().waitFor();
      await page.locator(".banner").waitFor({ state: "hidden", timeout: 0 });
      await scenes[scene](new Window(page, translator(language)));
      await page.mouse.move(0, 0);
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(folder, `${name(scene)}.png`) });
    }
    await page.close();
  } finally {
    await memoria.dispose();
  }
}
await browser.close();
