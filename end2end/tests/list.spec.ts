import { daysAgo, HEBREW, JITTER, REFUNDS, RETRIES } from "../support/shop.ts";
import { expect, test } from "../support/test.ts";

test("the list sorts, and works from the keyboard", async ({ shop, page }) => {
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
