import { existsSync } from "node:fs";

import { translator } from "../support/catalogue.ts";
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

const ROWS = [["list", "tbody td"], ["today", ".entry"], ["review", ".finding"], ["activity", ".call"]] as const;

test("every view fits a screen 400 pixels wide", async ({ open, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  const window = await open("demo");
  const overflowing = () =>
    page
      .locator("main, .page, .card, .list-scroll, .panel-body, .editor-columns")
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className));
  for (const [view, row] of [...ROWS, ["map", ".label"]]) {
    await window.button("menu").click();
    await window.show(view);
    await expect(page.getByRole("navigation")).toBeHidden();
    await expect(page.locator(row).first()).toBeVisible();
    expect(await overflowing()).toEqual([]);
  }
  await window.openBySearch("Retries duplicate payments without an idempotency key");
  await window.button("edit").click();
  await expect(window.button("save")).toBeInViewport();
  await expect(window.dialog.locator(".prose")).toBeAttached();
  expect(await overflowing()).toEqual([]);
  await window.expectAccessible();
});

test("keys typed into a picker are no shortcuts", { tag: "@once" }, async ({ shop, page }) => {
  await shop.picker("language").focus();
  await page.keyboard.type("eng2");
  await shop.picker("language").blur();
  await page.keyboard.press("?");
  await expect(shop.dialog).toHaveClass("keys");
  expect(page.url()).not.toContain("view=list");
});

test("the demo fills every view, says that it is a sample, and leaves the home alone", { tag: "@firefox" }, async ({ memoria, open, page, t }) => {
  const window = await open("demo");
  await expect(page.getByText(t("sample"), { exact: true })).toBeVisible();
  await expect(window.label("checkout-api")).toBeVisible();
  await window.expectAccessible();
  for (const [view, sign] of ROWS) {
    await window.show(view);
    await expect(page.locator(sign).nth(5)).toBeVisible();
    await window.expectAccessible();
  }
  expect(existsSync(memoria.home)).toBe(false);
});
