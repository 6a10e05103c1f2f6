import { test as base, expect } from "@playwright/test";

import { type Language, type Translate, translator } from "./catalogue.ts";
import { Memoria } from "./memoria.ts";
import { writeShop } from "./shop.ts";
import { Site } from "./site.ts";
import { Window } from "./window.ts";

export interface Options {
  language: Language;
  /** Console errors that the test brings about on purpose. */
  expectedErrors: RegExp | undefined;
}

interface Fixtures {
  t: Translate;
  memoria: Memoria;
  site: Site;
  /** Starts the server on whatever the test has written, and opens the window. */
  open: (...command: string[]) => Promise<Window>;
  /** The window, open on the four notes of `writeShop`. */
  shop: Window;
}

/** Firefox warns that it does without a table of style names in Noto Sans Hebrew. The letters are drawn all the same. */
const HARMLESS = /^downloadable font: (STAT: |Table discarded)/;

export const test = base.extend<Options & Fixtures>({
  language: ["en", { option: true }],
  expectedErrors: [undefined, { option: true }],
  locale: ({ language }, use) => use(language),
  t: ({ language }, use) => use(translator(language)),

  memoria: async ({ language }, use) => {
    const memoria = new Memoria({ MEMORIA_LANG: language });
    await use(memoria);
    await memoria.dispose();
  },

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  site: async ({}, use) => {
    const site = new Site();
    await site.start();
    await use(site);
    site.stop();
  },

  // Every test also checks that the console stays clean and that nothing leaves the machine.
  open: async ({ page, memoria, t, expectedErrors }, use) => {
    const faults: string[] = [];
    let origin = "";
    page.on("console", (message) => {
      const isFault = ["error", "warning"].includes(message.type()) && !expectedErrors?.test(message.text());
      if (isFault) faults.push(message.text());
    });
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== origin) faults.push(`request to ${request.url()}`);
    });
    await use(async (...command) => {
      const address = await memoria.start(...(command.length > 0 ? command : ["--browser"]));
      origin = new URL(address).origin;
      await page.goto(address);
      await expect(page.getByRole("main")).toBeVisible();
      return new Window(page, t);
    });
    expect(faults.filter((fault) => !HARMLESS.test(fault))).toEqual([]);
  },

  shop: async ({ memoria, open }, use) => {
    writeShop(memoria);
    const window = await open();
    await window.expectCount(4);
    await use(window);
  },
});

export { expect };
