import { existsSync } from "node:fs";

import { translator } from "../support/catalogue.ts";
import { RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("the language and the theme switch at once, and are remembered", { tag: "@once" }, async ({ memoria, open, page }) => {
  delete memoria.environment.MEMORIA_LANG;
  memoria.environment.LANG = "pt_PT.UTF-8";
  await open();
  const html = page.locator("html");
  await expect(html).toHaveAttribute("lang", "pt");
  for (const language of ["hi", "en", "he"] as const) {
    await page.locator(".language select").selectOption(language);
    await expect(page.getByRole("heading", { name: translator(language)("welcome-title") })).toBeVisible();
    await expect.poll(() => existsSync(`${memoria.home}/preferencias.json`) && memoria.read("preferencias.json")).toContain(`"${language}"`);
  }
  await page.getByRole("button", { name: translator("he")("theme-system") }).click();
  await expect(html).toHaveAttribute("data-theme", "dark");
  await expect.poll(() => memoria.read("preferencias.json")).toContain('"dark"');

  await page.reload();
  await expect(html).toHaveAttribute("dir", "rtl");
  await expect(html).toHaveAttribute("data-theme", "dark");
  const [column, stage] = [await page.locator(".column").boundingBox(), await page.getByRole("main").boundingBox()];
  expect(column!.x).toBeGreaterThan(stage!.x);
});

test("every view fits a screen 400 pixels wide", async ({ shop, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  const overflowing = () => page.locator("main, .page, .list-scroll, .panel-body, .editor-columns").evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
  for (const view of ["list", "today", "review", "activity", "map"]) {
    await shop.button("menu").click();
    await shop.show(view);
    await expect(page.getByRole("navigation")).toBeHidden();
    expect(await overflowing()).toBe(0);
  }
  await shop.openBySearch(RETRIES);
  await shop.button("edit").click();
  await expect(shop.button("save")).toBeInViewport();
  expect(await overflowing()).toBe(0);
  await shop.expectAccessible();
});

test("the demo fills every view, says that it is a sample, and leaves the home alone", async ({ memoria, open, page, t }) => {
  const window = await open("demo");
  await expect(page.getByText(t("sample"), { exact: true })).toBeVisible();
  await expect(window.label("checkout-api")).toBeVisible();
  await window.expectAccessible();
  for (const [view, sign] of [["list", "tbody td"], ["today", ".entry"], ["review", ".finding"], ["activity", ".call"]] as const) {
    await window.show(view);
    await expect(page.locator(sign).nth(5)).toBeVisible();
    await window.expectAccessible();
  }
  expect(existsSync(memoria.home)).toBe(false);
});
