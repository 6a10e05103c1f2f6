import type { Page } from "@playwright/test";

import type { Memoria } from "../support/memoria.ts";
import { daysAgo, HEBREW, JITTER, REFUNDS, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

function writeRows(memoria: Memoria, count: number): void {
  for (let n = 0; n < count; n++) memoria.note(`long/${n}.md`, { titulo: `Row ${String(n).padStart(3, "0")}`, data: daysAgo(n + 1) }, "Text.");
}

const row = (page: Page, title: string) => page.getByRole("row").filter({ hasText: title });
const heightOf = async (page: Page, title: string) => (await row(page, title).boundingBox())?.y;

test("the list sorts, and works from the keyboard", { tag: "@firefox" }, async ({ shop, page }) => {
  await page.keyboard.press("2");
  const titles = page.locator("tbody").getByRole("button");
  await expect(titles).toHaveText([HEBREW, REFUNDS, JITTER, RETRIES]);
  await shop.button("title").click();
  await expect(titles).toHaveText([REFUNDS, JITTER, RETRIES, HEBREW]);
  await shop.button("cost").click();
  await expect(titles).toHaveText([REFUNDS, RETRIES, HEBREW, JITTER]);

  await titles.first().focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await shop.expectOpen(RETRIES);
  await shop.expectAccessible();
});

test("a long list keeps few rows, and reaches its end", { tag: "@once" }, async ({ memoria, open, page }) => {
  for (let n = 0; n < 600; n++) memoria.note(`long/${n}.md`, { titulo: `Row ${n}`, data: daysAgo(n) }, "Text.");
  const window = await open();
  await window.show("list");
  await window.expectCount(600);
  await page.getByRole("button", { name: "Row 0", exact: true }).hover();
  await page.mouse.wheel(0, 100_000);
  await expect(page.getByRole("button", { name: "Row 599" })).toBeInViewport();
  expect(await page.getByRole("row").count()).toBeLessThan(100);
});

test("the rows are one tab stop that keeps the focus, and leads to the open note", { tag: "@once" }, async ({ memoria, open, page }) => {
  writeRows(memoria, 300);
  const window = await open();
  await window.show("list");
  const [grid, cursor] = [page.getByRole("grid"), page.locator("tr.cursor")];
  await expect(cursor).toContainText("Row 000");
  await expect(grid.locator("tbody button:not([tabindex='-1'])")).toHaveCount(0);
  await grid.focus();
  for (let n = 0; n < 8; n++) await page.keyboard.press("PageDown");
  await expect(cursor).toContainText(/Row 1\d\d/);
  await expect(cursor).toBeInViewport({ ratio: 0.9 });
  for (const key of ["End", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await window.expectOpen("Row 298");
  await expect(grid).toBeFocused();
  await expect(grid).toHaveAttribute("aria-activedescendant", "row-298");

  await page.keyboard.press("Tab");
  await expect(window.panel.locator(".panel-body")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(grid).toBeFocused();
  await page.keyboard.press("Home");
  await expect(row(page, "Row 000")).toBeInViewport();
});

test("a save moves nothing in a scrolled list, and the focus stays", { tag: "@once" }, async ({ memoria, open, page }) => {
  writeRows(memoria, 200);
  const window = await open();
  await window.show("list");
  await row(page, "Row 000").hover();
  await page.mouse.wheel(0, 4000);
  await row(page, "Row 105").click();
  await window.expectOpen("Row 105");
  const before = await heightOf(page, "Row 105");
  await memoria.tool("memoria_adicionar", { tipo: "licao", titulo: "Newest", texto: "More.", projeto: "long" });
  await expect(row(page, "Row 105")).toHaveAttribute("aria-rowindex", "108");
  await expect.poll(() => heightOf(page, "Row 105")).toBe(before);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await window.expectOpen("Row 106");
});

test("Back and reload return to the list's order and place", { tag: "@once" }, async ({ memoria, open, page }) => {
  writeRows(memoria, 200);
  const window = await open();
  await window.show("list");
  await window.button("title").click();
  await window.button("title").click();
  await row(page, "Row 199").hover();
  await page.mouse.wheel(0, 4000);
  await expect(row(page, "Row 095")).toBeInViewport();
  const before = await heightOf(page, "Row 095");
  const expectSamePlace = async () => {
    await expect.poll(() => heightOf(page, "Row 095")).toBe(before);
    await expect(page.locator("th.cell-title")).toHaveAttribute("aria-sort", "descending");
  };
  await page.reload();
  await expectSamePlace();
  await window.show("today");
  await page.goBack();
  await expectSamePlace();
  await window.picker("period").selectOption("=7");
  await expect(row(page, "Row 000")).toBeInViewport();
  await page.goBack();
  await expectSamePlace();
});

test("a date outside this year has its year, and the last days leave out the future", { tag: "@once" }, async ({ memoria, open, page }) => {
  const year = new Date().getFullYear();
  memoria.note("a/now.md", { titulo: "Now", data: daysAgo(0) }, "Text.");
  memoria.note("a/old.md", { titulo: "Old", data: `${year - 2}-06-15` }, "Text.");
  memoria.note("a/next.md", { titulo: "Next", data: `${year + 1}-06-15` }, "Text.");
  const window = await open();
  await window.show("list");
  await expect(page.locator("td.cell-date")).toHaveText([`Jun 15, ${year + 1}`, /^\w+ \d+$/, `Jun 15, ${year - 2}`]);
  await window.picker("period").selectOption("=7");
  await expect(page.locator("td.cell-title")).toHaveText(["Now"]);

  const address = new URL(page.url());
  address.searchParams.set("period", [1, 21].map((day) => new Date(year - 2, 5, day).getTime() / 1000).join("_"));
  await page.goto(address.href);
  await expect(window.picker("period").locator(":checked")).toHaveText(`Jun 1, ${year - 2} – Jun 20, ${year - 2}`);
  await row(page, "Old").click();
  await expect(window.panel.locator(".facts")).toContainText(`Jun 15, ${year - 2}`);
});
